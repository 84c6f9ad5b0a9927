#include "format/arrow_schema.hpp"

#include <mbedtls/base64.h>

namespace underlay {
namespace {

// The numbers of fields in Arrow's Message.fbs and Schema.fbs.
constexpr uint32_t kMessageHeader = 2;
constexpr uint32_t kSchemaFields = 1;
constexpr uint32_t kFieldName = 0;
constexpr uint32_t kFieldDictionary = 4;
constexpr uint32_t kFieldChildren = 5;

/// Places count from the start of the bytes. Place 0 stands for what is absent, or would lie outside them.
class FlatBuffer {
 public:
  explicit FlatBuffer(std::string_view bytes [[clang::lifetimebound]]) : bytes_(bytes) {}

  uint64_t follow(uint64_t place) const {
    const uint32_t distance = read<uint32_t>(place);
    return distance > 0 && place + distance < bytes_.size() ? place + distance : 0;
  }

  /// The table, vector or string in a table's field.
  uint64_t field(uint64_t table, uint32_t number) const {
    const uint64_t vtable = table - static_cast<uint64_t>(int64_t{read<int32_t>(table)});
    const uint32_t slot = 4 + 2 * number;
    const uint16_t offset = table > 0 && slot < read<uint16_t>(vtable) ? read<uint16_t>(vtable + slot) : 0;
    return offset > 0 ? follow(table + offset) : 0;
  }

  /// Of a vector of Arrow's fields.
  uint64_t fieldNamed(uint64_t vector, std::string_view name) const {
    const uint64_t end = vector == 0 ? 0 : vector + 4 + 4 * uint64_t{read<uint32_t>(vector)};
    for (uint64_t place = vector + 4; place < std::min<uint64_t>(end, bytes_.size()); place += 4) {
      const uint64_t text = field(follow(place), kFieldName);
      if (text == 0 || text + 4 > bytes_.size()) continue;
      if (bytes_.substr(static_cast<size_t>(text + 4), read<uint32_t>(text)) == name) return follow(place);
    }
    return 0;
  }

 private:
  template <class T>
  T read(uint64_t place) const {
    return place < bytes_.size() && sizeof(T) <= bytes_.size() - place ? load<T>(asBytes(bytes_).data() + place) : 0;
  }

  std::string_view bytes_;
};

uint64_t arrowFieldOf(const FlatBuffer& buffer, uint64_t topFields, const SchemaNode& node) {
  if (node.parent->parent == nullptr) return buffer.fieldNamed(topFields, node.name);
  return buffer.fieldNamed(buffer.field(arrowFieldOf(buffer, topFields, *node.parent), kFieldChildren), node.name);
}

std::string recode(decltype(mbedtls_base64_decode)& code, std::string_view from, size_t room) {
  std::string to(room, '\0');
  size_t size = 0;
  const int error = code(reinterpret_cast<uint8_t*>(to.data()), room, &size, asBytes(from).data(), from.size());
  to.resize(error == 0 ? size : 0);
  return to;
}

}  // namespace

std::string decodeArrowSchema(std::string_view base64) { return recode(mbedtls_base64_decode, base64, base64.size()); }

std::string encodeArrowSchema(std::string_view message) {
  return recode(mbedtls_base64_encode, message, message.size() / 3 * 4 + 5);
}

bool isArrowDictionary(const Footer& footer, const SchemaNode& column) {
  const std::string message = decodeArrowSchema(footer.valueOf(kArrowSchemaKey).value_or(""));
  const FlatBuffer buffer(message);
  // A message follows its length, and since Arrow 0.15 a marker before that.
  const uint64_t root = buffer.follow(message.starts_with("\xff\xff\xff\xff") ? 8 : 4);
  const uint64_t fields = buffer.field(buffer.field(root, kMessageHeader), kSchemaFields);
  return buffer.field(arrowFieldOf(buffer, fields, column), kFieldDictionary) > 0;
}

}  // namespace underlay
