// Compiled for speed: it runs for every value.
#include "values/assembler.hpp"

#include "values/shredding.hpp"
#include "values/value_text.hpp"

namespace underlay {

void Assembler::throwDisagreement() {
  throwDamaged("levels-disagree", "the repetition and definition levels do not describe one value");
}

ColumnCursor& Assembler::entryOf(uint32_t cursor) {
  if (cursors_[cursor].atEnd()) throwDisagreement();
  return cursors_[cursor];
}

[[gnu::noinline]] void Assembler::passAbsent(const RowShape& shape, const SchemaNode& node) {
  if (node.maxDefinition == node.parent->maxDefinition) throwDisagreement();
  for (uint32_t cursor = shape.firstCursor; cursor < shape.endCursor; ++cursor) {
    if (entryOf(cursor).definition() != node.parent->maxDefinition) throwDisagreement();
    cursors_[cursor].next();
  }
}

bool Assembler::takeAbsent(const RowShape& shape, const SchemaNode& node) {
  if (entryOf(shape.firstCursor).definition() >= node.maxDefinition) return false;
  passAbsent(shape, node);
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

bool Assembler::continuesList(const RowShape& list) {
  const ColumnCursor& first = cursors_[list.firstCursor];
  if (first.atEnd() || first.repetition() != list.repeated->maxRepetition) return false;
  for (uint32_t cursor = list.firstCursor + 1; cursor < list.endCursor; ++cursor) {
    if (entryOf(cursor).repetition() != first.repetition()) throwDisagreement();
  }
  return true;
}

[[gnu::noinline]] void Assembler::writeNullOrNested(const RowShape& shape, Appender& out) {
  if (shape.kind == RowShape::Kind::Constant) {
    out += shape.json;
  } else if (takeNull(shape)) {
    out += "null";
  } else if (shape.kind == RowShape::Kind::Converted) {
    shape.convert(out, takeValue(shape), longest_);
  } else if (shape.kind == RowShape::Kind::Leaf) {
    throwDisagreement();
  } else if (shape.kind == RowShape::Kind::Variant) {
    out += variantJson(*this, shape);
  } else if (shape.kind == RowShape::Kind::List) {
    out += '[';
    for (bool hasMore = enterList(shape); hasMore;) {
      write(shape.children[0], out);
      hasMore = continuesList(shape);
      if (hasMore) out += ',';
    }
    out += ']';
  } else {
    for (const RowShape& member : shape.children) {
      const size_t before = out.size();
      out += &member == shape.children.data() ? '{' : ',';
      if (!member.key.empty()) out.appendPadded(member.key);
      write(member, out);
      if (member.key.empty()) out.truncate(before);
    }
    if (shape.lacksValue) out += R"(,"value":null)";
    out += '}';
  }
}

}  // namespace underlay
