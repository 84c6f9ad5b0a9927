#include "encoding/faults.hpp"

#include "text/format.hpp"

namespace underlay {

void throwBadEncoding(Problem problem, Span span) { throwDamaged("bad-encoding", std::move(problem), span); }

void throwTooFewValues(uint64_t found, uint64_t expected, Span span) {
  throwDamaged(
      "too-few-values",
      compared("values", expected, found, "the encoding's header counts {actual:value}, but the page has {expected:,}"),
      span);
}

void throwWrongEncoding(Encoding encoding, std::string_view what, Span span) {
  const auto number = static_cast<int32_t>(encoding);
  // 1 was GROUP_VAR_INT, which the format withdrew.
  if (encoding < Encoding::Plain || encoding > Encoding::Alp || number == 1) {
    throwUnsupported("unsupported-encoding",
                     format("the {} have encoding {}, which Underlay does not know", what, number), span);
  }
  throwBadEncoding(format("{} cannot have the encoding {}", what, nameOf(encoding)), span);
}

void restate(Fault& fault, uint32_t count, std::string_view noun, Span section) {
  if (fault.code == kTruncated) {
    fault.code = "too-few-values";
    fault.message = format("the page does not hold its {}: {}", plural(count, noun), fault.message);
  } else if (fault.code == "bad-varint") {
    fault.code = "bad-encoding";
  }
  if (!fault.span || fault.span->empty()) fault.span = section;
}

}  // namespace underlay
