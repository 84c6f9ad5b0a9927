#include "thrift/compact.hpp"

#include <array>

#include "bytes/limits.hpp"
#include "bytes/text.hpp"

namespace underlay::thrift {
namespace {

/// A container that skip() is inside. A struct has no count; a map alternates between two types.
struct Frame {
  uint64_t left;
  std::array<Wire, 2> types;
};
constexpr uint64_t kInStruct = UINT64_MAX;

Wire elementType(uint8_t type, uint64_t at) {
  if (type == 0 || type > static_cast<uint8_t>(Wire::Uuid)) throwBadType(type, at);
  return static_cast<Wire>(type);
}

[[noreturn]] void throwTooDeep(uint64_t at) {
  throwDamaged("bad-thrift", text("Thrift values nest more than {} deep at offset {}", limits::kNesting, at),
               Span{at - 1, at});
}

}  // namespace

std::string_view nameOf(Wire wire) {
  constexpr std::array<std::string_view, 14> kNames{"stop",   "true",   "false", "i8",  "i16", "i32",    "i64",
                                                    "double", "binary", "list",  "set", "map", "struct", "uuid"};
  return static_cast<size_t>(wire) < kNames.size() ? kNames[static_cast<size_t>(wire)] : "unknown";
}

void throwBadType(uint8_t type, uint64_t at) {
  throwDamaged("bad-thrift", text("the byte at offset {} names Thrift type {}, which no value has", at, type),
               Span{at, at + 1});
}

// Skimming a footer is nearly all this loop. It keeps its own stack, and a copy of the cursor, to stay in registers.
void skip(Cursor& outer, Wire wire, bool asElement) {
  Cursor cursor = outer;
  std::array<Frame, limits::kNesting> stack;
  size_t depth = 0;
  Frame frame{0, {}};
  const auto enter = [&](Frame inner) {
    if (depth == stack.size()) [[unlikely]]
      throwTooDeep(cursor.position());
    stack[depth++] = frame;
    frame = inner;
  };
  while (true) {
    if (isVarint(wire)) {
      cursor.varint();
    } else if (wire == Wire::Struct) {
      enter({kInStruct, {}});
    } else if (wire == Wire::Binary) {
      readBinary(cursor);
    } else if (isList(wire)) {
      const ListHeader list = readListHeader(cursor);
      enter({list.size, {list.element, list.element}});
    } else if (isBool(wire)) {
      if (asElement) cursor.byte();
    } else if (wire == Wire::Map) {
      const uint64_t size = cursor.varint();
      cursor.expect(size);
      if (size > 0) {
        const uint64_t at = cursor.position();
        const uint8_t types = cursor.byte();
        enter({size * 2, {elementType(types & 15, at), elementType(types >> 4, at)}});
      }
    } else {
      cursor.take(wire == Wire::I8 ? 1 : wire == Wire::Double ? 8 : 16);
    }
    while (true) {
      if (frame.left == kInStruct) {
        wire = readField(cursor, 0).wire;
        asElement = false;
        if (wire != Wire::Stop) break;
      } else if (frame.left > 0) {
        wire = --frame.left % 2 == 0 ? frame.types[0] : frame.types[1];
        asElement = true;
        break;
      }
      if (depth == 0) {
        outer = cursor;
        return;
      }
      frame = stack[--depth];
    }
  }
}

uint32_t openList(Cursor& cursor, Wire element) {
  const uint64_t start = cursor.position();
  const ListHeader list = readListHeader(cursor);
  const bool fits = list.element == element || (isBool(list.element) && isBool(element)) ||
                    (isVarint(list.element) && isVarint(element));
  if (list.size > 0 && !fits) {
    throwDamaged("bad-thrift",
                 text("the list at offset {} holds {} values, not {}", start, nameOf(list.element), nameOf(element)),
                 cursor.since(start));
  }
  return list.size;
}

int32_t readUnionId(Cursor& cursor) {
  int32_t id = 0;
  readStruct(cursor, [&](Field field) {
    id = field.id;
    return false;
  });
  return id;
}

}  // namespace underlay::thrift
