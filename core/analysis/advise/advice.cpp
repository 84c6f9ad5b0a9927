#include "analysis/advise/advice.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay::advise {

std::string Review::nameOf(uint32_t column) const { return shortened(file.schema().column(column).dottedName(), 100); }

std::string Review::namesOf(const Columns& columns) const {
  if (columns.size() == 1) return nameOf(columns[0]);
  return nameOf(columns[0]) + " and " +
         (columns.size() == 2 ? nameOf(columns[1]) : plural(columns.size() - 1, "other column"));
}

const ColumnSample* Review::sampleOf(uint32_t column) const {
  for (const ColumnSample& sample : samples) {
    if (sample.chunk.column == column) return &sample;
  }
  return nullptr;
}

std::string Review::metadataField(uint32_t column, std::string_view field) const {
  return format("{}/{}", file.chunk({totals.columns()[column].fullestGroup, column}).metadataPath(), field);
}

uint64_t Review::dataPagesOf(uint32_t column) const {
  const ColumnTotals& counts = totals.columns()[column];
  const ColumnSample* sample = sampleOf(column);
  if (counts.dataPages > 0 || sample == nullptr || sample->pageSlots == 0) return counts.dataPages;
  return std::max<uint64_t>(counts.values / sample->pageSlots, counts.chunks);
}

Advice& Review::add(std::string code, std::string title, std::string message, double weight) {
  advice.push_back(
      {.code = std::move(code), .title = std::move(title), .message = std::move(message), .weight = weight});
  return advice.back();
}

uint64_t Review::largestGroupRows() const {
  return std::ranges::max_element(file.rowGroups(), {}, &RowGroup::numRows)->numRows;
}

void Review::withdraw(std::string_view code) {
  std::erase_if(advice, [&](const Advice& each) { return each.code == code; });
}

void Review::rank() {
  for (auto next = advice.begin(); next != advice.end(); ++next) {
    std::iter_swap(next, std::ranges::max_element(next, advice.end(), {}, &Advice::weight));
  }
}

}  // namespace underlay::advise
