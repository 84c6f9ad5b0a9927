#include "analysis/check/geometry_check.hpp"

#include <algorithm>
#include <cmath>

#include "format/spec/footer.hpp"
#include "text/format.hpp"

namespace underlay::check {
namespace {

/// In degrees, about 0.1 mm. A box on a sphere is found by way of other coordinates, which round.
constexpr double kRoundingOnSphere = 1e-9;

/// With `west` above `east`, the range crosses the antimeridian. An edge that is NaN excludes nothing.
bool isOutside(double x, double west, double east, double slack) {
  const bool isWest = x < west - slack;
  const bool isEast = x > east + slack;
  return west > east ? isWest && isEast : isWest || isEast;
}

}  // namespace

GeometryCheck::GeometryCheck(const Chunk& chunk, Findings& findings)
    : chunk_(chunk),
      findings_(findings),
      path_(chunk.metadataPath() + "/geospatial_statistics"),
      edges_(boundingBoxOf(chunk)) {
  try {
    types_ = geometryTypesOf(chunk);
  } catch (const Fault& fault) {
    findings.report(fault.code, prefixed(chunk.name() + ": ", problemOf(fault)), path_);
  }
}

void GeometryCheck::checkPage(const Page& page, const DecodedPage& decoded) {
  const Batch& values = decoded.values;
  if (decoded.dictionary) checked_.resize(decoded.dictionary->values.count);
  uint64_t nextRow = chunk_.firstRow + page.at.rows;
  for (uint32_t slot = 0, next = 0; slot < decoded.slots; ++slot) {
    if (decoded.repetition.data == nullptr || decoded.repetition.data[slot] == 0) ++nextRow;
    if (decoded.definition.data != nullptr && decoded.definition.data[slot] != chunk_.column->maxDefinition) continue;
    const uint32_t value = next++;
    if (decoded.dictionary) {
      if (checked_[values.indices[value]]) continue;
      checked_[values.indices[value]] = true;
    }
    checkShape(values[value], page, page.at.rowsKnown && nextRow > 0 ? std::optional(nextRow - 1) : std::nullopt);
  }
}

std::optional<size_t> GeometryCheck::edgeCrossedBy(const Position& position) const {
  const bool onSphere = chunk_.column->meaning() == Logical::Geography;
  const double slack = onSphere ? kRoundingOnSphere : 0;
  const auto isBeside = [&](double turn) { return isOutside(position[0] + turn, edges_[0], edges_[1], slack); };
  // 180 and -180 are one meridian, and a pole lies on all.
  if (isBeside(0) && (!onSphere || (isBeside(360) && isBeside(-360) && std::abs(position[1]) != 90))) {
    return position[0] < edges_[0] ? 0 : 1;
  }
  for (size_t axis = 1; axis < position.size(); ++axis) {
    if (position[axis] < edges_[2 * axis] - slack) return 2 * axis;
    if (position[axis] > edges_[2 * axis + 1] + slack) return 2 * axis + 1;
  }
  return std::nullopt;
}

void GeometryCheck::checkShape(Bytes shape, const Page& page, std::optional<uint64_t> row) {
  const auto holder = [&] { return row ? format("row {}", *row) : page.name(); };
  std::optional<size_t> edge;
  double stray = 0;
  uint32_t type = 0;
  try {
    type = visitWkb(Cursor(shape), [&](const Position& position) {
      if (edge) return;
      edge = edgeCrossedBy(position);
      stray = position[edge.value_or(0) / 2];
    });
  } catch (const Fault& fault) {
    const Subject ofPage = findings_.subject;
    if (row) findings_.subject.rows = Span{*row, *row + 1};
    findings_.report(makeFault(fault.code, prefixed(format("{}, {}: ", chunk_.name(), holder()), problemOf(fault)),
                               page.span, page.path(chunk_)));
    findings_.subject = ofPage;
    return;
  }
  if (edge) {
    const std::string field(spec::kBoundingBox.fields[*edge].name);
    findings_.report("false-bounding-box",
                     compared(field.c_str(), format("{}", edges_[*edge]), format("{}", stray),
                              "{}: the footer says that its {} is {expected}, but {} has the {} {actual}",
                              chunk_.name(), field, holder(), field.substr(0, 1)),
                     format("{}/bbox/{}", path_, field));
    edges_[*edge] = NAN;
    // Alone, the other edge of a range that wraps would exclude too much.
    if (*edge < 2) edges_[0] = edges_[1] = NAN;
  }
  if (!types_.empty() && !std::ranges::contains(types_, type)) {
    findings_.report(
        "false-geometry-types",
        compared("type", std::nullopt, type, "{}: {} has the geometry type {actual}, which the footer does not list",
                 chunk_.name(), holder()),
        path_ + "/geospatial_types");
    types_.clear();
  }
}

}  // namespace underlay::check
