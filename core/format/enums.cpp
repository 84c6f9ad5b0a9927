#include "format/enums.hpp"

#include "format/spec/common.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

template <class Enum>
std::string nameIn(thrift::EnumNames names, Enum value) {
  const auto number = static_cast<int32_t>(value);
  const std::string_view name = thrift::enumName(names, number);
  return name.empty() ? format("unknown ({})", number) : std::string(name);
}

}  // namespace

std::string nameOf(PhysicalType type) { return nameIn(spec::kTypes, type); }
std::string nameOf(Repetition repetition) { return nameIn(spec::kRepetitions, repetition); }
std::string nameOf(PageType type) { return nameIn(spec::kPageTypes, type); }
std::string nameOf(BoundaryOrder order) { return nameIn(spec::kBoundaryOrders, order); }
std::string nameOf(Encoding encoding) { return nameIn(spec::kEncodings, encoding); }
std::string nameOf(Codec codec) { return nameIn(spec::kCodecs, codec); }

}  // namespace underlay
