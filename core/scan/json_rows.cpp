// Compiled for speed: it runs for every row.
#include "scan/json_rows.hpp"

namespace underlay {

void writeJsonRows(Work& work, RowSelection& rows) {
  RowReader& reader = rows.reader();
  const std::span<const RowShape> fields = reader.fields();
  rows.run(work, [&](uint64_t /*row*/) {
    Appender out(work.output);
    out += '{';
    const size_t start = out.size();
    for (const RowShape& field : fields) {
      const size_t before = out.size();
      if (before > start) out += ',';
      out.appendPadded(field.key);
      if (const Fault* fault = reader.appendJson(field, out)) [[unlikely]] {
        out.truncate(before);
        rows.report(work, static_cast<size_t>(&field - fields.data()), *fault);
      }
    }
    out += '}';
    out += '\n';
  });
}

}  // namespace underlay
