#include "values/assembler.hpp"

#include "json/string.hpp"
#include "values/shredding.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

[[noreturn]] void throwDisagreement() {
  throwDamaged("levels-disagree", "the repetition and definition levels do not describe one value");
}

}  // namespace

ColumnCursor& Assembler::entryOf(uint32_t cursor) {
  if (cursors_[cursor].atEnd()) throwDisagreement();
  return cursors_[cursor];
}

bool Assembler::takeAbsent(const RowShape& shape, const SchemaNode& node) {
  if (entryOf(shape.firstCursor).definition() >= node.maxDefinition) return false;
  if (node.maxDefinition == node.parent->maxDefinition) throwDisagreement();
  for (uint32_t cursor = shape.firstCursor; cursor < shape.endCursor; ++cursor) {
    if (entryOf(cursor).definition() != node.parent->maxDefinition) throwDisagreement();
    cursors_[cursor].next();
  }
  return true;
}

bool Assembler::takeNull(const RowShape& shape) {
  return shape.node->repetition == Repetition::Optional && takeAbsent(shape, *shape.node);
}

Bytes Assembler::takeValue(const RowShape& leaf) {
  ColumnCursor& cursor = entryOf(leaf.firstCursor);
  if (cursor.definition() != leaf.node->maxDefinition) throwDisagreement();
  const Bytes value = cursor.value();
  cursor.next();
  return value;
}

void Assembler::writeElements(const RowShape& list, std::string& out, const std::function<void()>& writeElement) {
  out += '[';
  if (!takeAbsent(list, *list.repeated)) {
    writeElement();
    const ColumnCursor& first = cursors_[list.firstCursor];
    while (!first.atEnd() && first.repetition() == list.repeated->maxRepetition) {
      for (uint32_t cursor = list.firstCursor + 1; cursor < list.endCursor; ++cursor) {
        if (entryOf(cursor).repetition() != first.repetition()) throwDisagreement();
      }
      out += ',';
      writeElement();
    }
  }
  out += ']';
}

void Assembler::write(const RowShape& shape, std::string& out) {
  if (takeNull(shape)) {
    out += "null";
    return;
  }
  switch (shape.kind) {
    case RowShape::Kind::Leaf: return appendJsonValue(out, *shape.node, takeValue(shape), longest_);
    case RowShape::Kind::List: return writeElements(shape, out, [&] { write(shape.children[0], out); });
    case RowShape::Kind::Variant: return writeVariant(*this, shape, out);
    case RowShape::Kind::Struct: break;
  }
  for (const RowShape& member : shape.children) {
    out += &member == shape.children.data() ? '{' : ',';
    appendJsonString(out, asBytes(member.name));
    out += ':';
    write(member, out);
  }
  out += shape.lacksValue ? R"(,"value":null})" : "}";
}

void Assembler::writeField(const RowShape& shape, std::string& out) {
  write(shape, out);
  for (uint32_t cursor = shape.firstCursor; cursor < shape.endCursor; ++cursor) {
    if (!cursors_[cursor].atEnd()) throwDisagreement();
  }
}

}  // namespace underlay
