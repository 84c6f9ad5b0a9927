#include "analysis/recover/evidence.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay::recover {
namespace {

/// Another reading counts as better when its distances are smaller by this factor, and then by a margin.
constexpr float kClearFactor = 3;
/// Columns further apart are not compared, so that the work grows no faster than a wide table does.
constexpr size_t kFarthestMove = 200;

}  // namespace

std::string Evidence::nameOf(size_t column) const {
  return shortened(sibling.file.schema().column(column).dottedName(), 100);
}

float Evidence::distanceFrom(size_t column, size_t other) const {
  float sum = 0;
  float count = 0;
  for (size_t at = column; at < earlyChunks(); at += columns()) {
    sum += distance(chunks[at], sibling.profiles[other]);
    count += chunks[at].isKnown() ? 1 : 0;
  }
  return sum / std::max(count, 1.0F);
}

/// A table of n columns repeats itself every n chunks.
std::string Evidence::objectionToCount() const {
  const size_t assumed = columns();
  const size_t early = earlyChunks();
  std::string objection;
  for (size_t count = assumed - std::min(assumed - 1, kFarthestMove); count < early && count <= assumed + kFarthestMove;
       ++count) {
    const size_t first = std::max(count, assumed);
    const bool isNear = count + 2 >= assumed && count <= assumed + 2;
    // Of many counts, one would fit a few chunks by chance.
    if (count == assumed || first >= early || (!isNear && early - first < count)) continue;
    float asAssumed = 0;
    float asCounted = 0;
    for (size_t at = first; at < early; ++at) {
      if (!chunks[at - assumed].isKnown() || !chunks[at - count].isKnown()) continue;
      asAssumed += distance(chunks[at], chunks[at - assumed]);
      asCounted += distance(chunks[at], chunks[at - count]);
    }
    const auto pairs = static_cast<float>(early - first);
    // The period that shows may be a multiple of the true one, as each chunk is read as the type assumed for it.
    if (asAssumed > kClearFactor * asCounted + 1.5F + 0.1F * pairs)
      return format("the file's chunks repeat as if it had another number of columns than the sibling's {}", assumed);
    if (objection.empty() && isNear && exactChunkCount % assumed != 0 && exactChunkCount % count == 0 &&
        asCounted <= asAssumed + 0.5F + 0.1F * pairs) {
      objection = format("the file's {} would fill whole row groups of {}, but not of the sibling's {}",
                         plural(exactChunkCount, "chunk"), plural(count, "column"), assumed);
    }
  }
  return objection;
}

std::string Evidence::objectionToOrder() const {
  if (std::string objection = objectionToCount(); !objection.empty()) return objection;
  for (size_t column = 0; column < std::min(columns(), chunks.size()); ++column) {
    const float own = distanceFrom(column, column);
    const size_t end = own > 0 ? std::min(columns(), column + kFarthestMove) : 0;
    for (size_t other = column - std::min(column, kFarthestMove); other < end; ++other) {
      const ColumnProfile& rival = sibling.profiles[other];
      if (other == column || !rival.isKnown()) continue;
      const float across = distanceFrom(column, other);
      const bool resemblesOther = rival.isVaried() && chunks[column].isVaried() && own > kClearFactor * across + 2;
      const bool areSwapped =
          own + distanceFrom(other, other) > kClearFactor * (across + distanceFrom(other, column)) + 1;
      if (resemblesOther || areSwapped) {
        return format("the values that would go into column {} are more like the sibling's column {}", nameOf(column),
                      nameOf(other));
      }
    }
  }
  return "";
}

std::string Evidence::objectionToTypes() const {
  constexpr float kNothingAlike = 7;
  for (size_t column = 0; column < std::min(columns(), chunks.size()); ++column) {
    const ColumnProfile& expected = sibling.profiles[column];
    if (differsInScale(chunks[column], expected))
      return format("the numbers that would go into column {} are of a very different size from the sibling's",
                    nameOf(column));
    if (expected.isVaried() && chunks[column].isVaried() && distanceFrom(column, column) > kNothingAlike)
      return format("the values that would go into column {} are nothing like the sibling's", nameOf(column));
  }
  // A wrong number of columns leaves the first row group as it should be, and a mean hides a few chunks.
  const auto areUnlike = [](const ColumnProfile& a, const ColumnProfile& b) {
    return differsInScale(a, b) || (a.isVaried() && b.isVaried() && distance(a, b) > kNothingAlike);
  };
  for (size_t at = columns(); at < chunks.size(); ++at) {
    const size_t column = at % columns();
    const ColumnProfile& before = chunks[at - columns()];
    if (areUnlike(chunks[at], sibling.profiles[column]) && (!before.isKnown() || areUnlike(chunks[at], before))) {
      return format("some values that would go into column {} are nothing like the sibling's, or those before them",
                    nameOf(column));
    }
  }
  return "";
}

std::string Evidence::interchangeableColumns() const {
  constexpr size_t kLongestList = 300;
  std::string names;
  for (size_t column = 0; column < columns() && names.size() < kLongestList; ++column) {
    const size_t end = std::min(columns(), column + kFarthestMove);
    for (size_t other = column - std::min(column, kFarthestMove); other < end; ++other) {
      if (other == column || distance(sibling.profiles[column], sibling.profiles[other]) > 1) continue;
      names += (names.empty() ? "" : ", ") + nameOf(column);
      break;
    }
  }
  return shortened(names, kLongestList);
}

}  // namespace underlay::recover
