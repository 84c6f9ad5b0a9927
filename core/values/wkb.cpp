#include "values/wkb.hpp"

#include <array>
#include <cmath>

#include "bytes/field.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

enum class GeometryKind : uint8_t {
  Any,
  Point,
  LineString,
  Polygon,
  MultiPoint,
  MultiLineString,
  MultiPolygon,
  Collection
};

constexpr std::array kKindNames{"",           "POINT",           "LINESTRING",   "POLYGON",
                                "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION"};

const char* nameOf(GeometryKind kind) { return kKindNames[static_cast<size_t>(kind)]; }

struct Header {
  bool bigEndian = false;
  GeometryKind kind = GeometryKind::Any;
  bool hasZ = false;
  bool hasM = false;
};

void appendNumber(std::string& out, double number) {
  if (!std::isfinite(number)) {
    out += number < 0 ? "-" : "";
    out += std::isnan(number) ? "NaN" : "Infinity";
    return;
  }
  const double size = std::abs(number);
  // GEOS writes whole digits for one power of ten more than the shortest form does.
  out += size >= 1e16 && size < 1e17 ? format("{:.0f}", number) : format("{}", number);
}

template <class Observer>
class WkbReader {
 public:
  /// With `visit`, the text has no words or numbers.
  WkbReader(Cursor bytes, Observer& observer, const PositionVisitor* visit = nullptr)
      : cursor_(bytes), observer_(observer), visit_(visit) {}

  Header read() {
    const Span whole = cursor_.restSpan();
    try {
      const Header header = geometry(nullptr, 1);
      if (cursor_.remaining() == 0) return header;
    } catch (Fault& fault) {
      if (fault.code != kTruncated) throw;
      throwDamaged("bad-wkb", prefixed("the geometry is cut short: ", problemOf(fault)), whole);
    }
    // A damaged count would otherwise pass for a shorter shape.
    throwDamaged("bad-wkb", format("the geometry ends with {} to spare", plural(cursor_.remaining(), "byte")),
                 cursor_.restSpan());
  }

  std::string takeText() { return std::move(out_); }

 private:
  Header geometry(const Header* parent, int depth) {
    const uint64_t start = cursor_.position();
    checkLimit("levels of nested geometries", depth, limits::kNesting, cursor_.restSpan());
    const Header header = readHeader();
    if (parent == nullptr || parent->kind == GeometryKind::Collection) {
      if (visit_ == nullptr)
        out_ += format("{} {}{}{}", nameOf(header.kind), header.hasZ ? "Z" : "", header.hasM ? "M" : "",
                       header.hasZ || header.hasM ? " " : "");
    } else if (static_cast<int>(header.kind) + 3 != static_cast<int>(parent->kind)) {
      throwDamaged("bad-wkb", format("a {} cannot hold a {}", nameOf(parent->kind), nameOf(header.kind)),
                   cursor_.since(start));
    } else if (header.hasZ != parent->hasZ || header.hasM != parent->hasM) {
      throwDamaged("bad-wkb", format("a {} and its member differ in their dimensions", nameOf(parent->kind)),
                   cursor_.since(start));
    }
    body(header, depth);
    return header;
  }

  void body(const Header& header, int depth) {
    switch (header.kind) {
      case GeometryKind::Point: return point(header);
      case GeometryKind::LineString: return points(header);
      case GeometryKind::Polygon:
        return list(header, "ring", "A closed line: the first is the outline, and any others are holes.",
                    [&] { points(header); });
      default:
        return list(header, "geometry", "A member, with a byte order and a type of its own.",
                    [&] { geometry(&header, depth + 1); });
    }
  }

  Header readHeader() {
    constexpr uint32_t kExtendedZ = 0x80000000;
    constexpr uint32_t kExtendedM = 0x40000000;
    constexpr uint32_t kExtendedSrid = 0x20000000;
    const uint64_t start = cursor_.position();
    const auto order = readField<uint8_t>(cursor_, observer_, "byte_order", "0 is big-endian, and 1 little-endian.");
    if (order > 1) {
      throwDamaged("bad-wkb", format("the geometry's byte order is {}, not 0 or 1", order), cursor_.since(start));
    }
    Header header{.bigEndian = order == 0};
    const uint32_t type = number(header, "type",
                                 "1 to 3 are point, line and polygon, 4 to 6 several of those, and 7 a collection; "
                                 "1000 more adds Z, 2000 M, and 3000 both.");
    const uint32_t iso = type & ~(kExtendedZ | kExtendedM | kExtendedSrid);
    if (iso >= 4000 || iso % 1000 == 0 || iso % 1000 > 17) {
      throwDamaged("bad-wkb", format("{} is not a geometry type", type), cursor_.since(start + 1));
    }
    if (iso % 1000 > 7) {
      throwUnsupported("unsupported-geometry",
                       format("geometry type {} is a curve or surface, which Parquet omits", type),
                       cursor_.since(start + 1));
    }
    header.kind = static_cast<GeometryKind>(iso % 1000);
    header.hasZ = (iso / 1000 & 1) != 0 || (type & kExtendedZ) != 0;
    header.hasM = (iso / 1000 & 2) != 0 || (type & kExtendedM) != 0;
    if ((type & kExtendedSrid) != 0) number(header, "srid", "PostGIS's number for the coordinate reference system.");
    return header;
  }

  template <class Member>
  void list(const Header& header, const char* name, const char* meaning, Member member) {
    const uint32_t count = number(header, "count", "How many members follow.");
    for (uint32_t i = 0; i < count; ++i) {
      out_ += i == 0 ? "(" : ", ";
      observer_.open(name, cursor_.position(), meaning);
      member();
      observer_.close(cursor_.position());
    }
    out_ += count == 0 ? "EMPTY" : ")";
  }

  void points(const Header& header) {
    list(header, "point", "One position's coordinates.", [&] { coordinates(header); });
  }

  void point(const Header& header) {
    const size_t before = out_.size();
    out_ += '(';
    if (coordinates(header)) {
      out_ += ')';
    } else {
      // A point has no count, so NaN stands for its absence.
      out_.resize(before);
      out_ += "EMPTY";
    }
  }

  /// Returns whether x or y is a number.
  bool coordinates(const Header& header) {
    const Position position{
        coordinate(header, "", "x", "The easting or longitude, as a double."),
        coordinate(header, " ", "y", "The northing or latitude, as a double."),
        header.hasZ ? coordinate(header, " ", "z", "The height, as a double.") : NAN,
        header.hasM ? coordinate(header, " ", "m", "A measure, such as a time or a distance along, as a double.")
                    : NAN};
    if (visit_ != nullptr) (*visit_)(position);
    return !std::isnan(position[0]) || !std::isnan(position[1]);
  }

  double coordinate(const Header& header, const char* separator, const char* name, const char* meaning) {
    const uint64_t start = cursor_.position();
    const auto value = std::bit_cast<double>(ordered<uint64_t>(header));
    noteReal(observer_, name, cursor_.since(start), value, meaning);
    if (visit_ == nullptr) appendNumber(out_ += separator, value);
    return value;
  }

  uint32_t number(const Header& header, const char* name, const char* meaning) {
    const uint64_t start = cursor_.position();
    const auto value = ordered<uint32_t>(header);
    noteNumber(observer_, name, cursor_.since(start), value, meaning);
    return value;
  }

  template <class T>
  T ordered(const Header& header) {
    const T value = cursor_.fixed<T>();
    return header.bigEndian ? std::byteswap(value) : value;
  }

  Cursor cursor_;
  Observer& observer_;
  const PositionVisitor* visit_;
  std::string out_;
};

}  // namespace

template <class Observer>
std::string wkbToWkt(Cursor bytes, Observer& observer) {
  WkbReader reader(bytes, observer);
  reader.read();
  return reader.takeText();
}

uint32_t visitWkb(Cursor bytes, const PositionVisitor& visit) {
  NullObserver none;
  const Header header = WkbReader(bytes, none, &visit).read();
  return static_cast<uint32_t>(header.kind) + (header.hasZ ? 1000 : 0) + (header.hasM ? 2000 : 0);
}

template std::string wkbToWkt(Cursor, NullObserver&);
template std::string wkbToWkt(Cursor, Recorder&);

}  // namespace underlay
