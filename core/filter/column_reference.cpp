#include "filter/column_reference.hpp"

#include "bytes/utf8.hpp"
#include "filter/condition.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

/// All that stands before a predicate's comparison.
struct Operand {
  /// Its text has no spaces.
  Token whole;
  size_t tokenCount = 0;
  bool hasQuotes = false;
  /// The first token that is followed by a bracket, and the first that holds an operator.
  const Token* function = nullptr;
  const Token* arithmetic = nullptr;
};

bool endsOperand(const Token& token) {
  constexpr std::string_view kEnds[] = {"is", "not", "in", "like", "between", "and", "or", ")", ",", ";"};
  return token.isComparison() || std::ranges::any_of(kEnds, [&](std::string_view word) { return token.is(word); });
}

Operand peekOperand(const TokenStream& tokens) {
  Operand operand{{Token::Kind::Bare, "", tokens.peek().span}};
  for (int depth = 0;; ++operand.tokenCount) {
    const Token& token = tokens.peek(operand.tokenCount);
    if (token.kind == Token::Kind::End || (operand.tokenCount > 0 && depth == 0 && endsOperand(token))) return operand;
    depth += int{token.is("(")} - int{token.is(")")};
    operand.whole.text += token.text;
    operand.whole.span.end = token.span.end;
    const bool isBare = token.kind == Token::Kind::Bare;
    operand.hasQuotes |= !isBare && token.kind != Token::Kind::Symbol;
    if (operand.arithmetic == nullptr && (token.is("::") || (isBare && token.operatorAt() != std::string::npos))) {
      operand.arithmetic = &token;
    }
    if (operand.function == nullptr && isBare && tokens.peek(operand.tokenCount + 1).is("(")) operand.function = &token;
  }
}

std::string unquotedPath(const SchemaNode& node) {
  std::string path;
  for (const std::string& part : node.path()) path += (path.empty() ? "" : ".") + part;
  return path;
}

std::string withoutCaseAndSpaces(std::string_view name) {
  std::string folded = foldUnicode(name);
  std::erase(folded, ' ');
  return folded;
}

/// The column with this name, punctuation included, in any case and spacing; or null.
const SchemaNode* findWithPunctuation(const Schema& schema, const Token& typed) {
  const std::string key = withoutCaseAndSpaces(typed.text);
  std::vector<const SchemaNode*> found;
  for (const SchemaNode* column : schema.columns()) {
    const std::string path = unquotedPath(*column);
    if (path == typed.text) return column;
    if (withoutCaseAndSpaces(path) == key) found.push_back(column);
  }
  if (found.size() > 1) {
    throwMisuse("ambiguous-column",
                format("{} could be {} or {}", typed.shown(), found[0]->dottedName(), found[1]->dottedName()),
                typed.span);
  }
  return found.empty() ? nullptr : found[0];
}

[[noreturn]] void refuseExpression(const Schema& schema, const ColumnReference& reference) {
  std::string message = reference.unsupported;
  const std::string folded = foldedName(reference.whole.text);
  for (const SchemaNode* column : schema.columns()) {
    if (foldedName(column->dottedName()) != folded) continue;
    message += format("; if you meant the column named {}, write just that name", column->dottedName());
    break;
  }
  reference.whole.refuse(std::move(message));
}

std::vector<NamePart> readDottedPath(TokenStream& tokens, Token& whole) {
  using enum Token::Kind;
  std::vector<NamePart> parts;
  whole = {Bare, "", tokens.peek().span};
  for (bool more = true; more && (tokens.peek().kind == Bare || tokens.peek().kind == Name);) {
    const Token& token = tokens.next();
    whole.text += token.text;
    whole.span.end = token.span.end;
    if (token.kind == Name) parts.push_back({token.text, true});
    for (size_t from = 0, dot = 0; token.kind == Bare && from < token.text.size(); from = dot + 1) {
      dot = std::min(token.text.find('.', from), token.text.size());
      if (dot > from) parts.push_back({token.text.substr(from, dot - from)});
    }
    more = (token.kind == Bare && token.text.ends_with('.')) ||
           (tokens.peek().kind == Bare && tokens.peek().text.starts_with('.'));
  }
  return parts;
}

}  // namespace

ColumnReference readColumnReference(TokenStream& tokens) {
  const Token& first = tokens.peek();
  if (first.kind != Token::Kind::Bare && first.kind != Token::Kind::Name) tokens.expected("a column");
  const Operand operand = peekOperand(tokens);
  const size_t operandEnd = tokens.position + operand.tokenCount;
  const bool endsInLoneDot = tokens.peek(operand.tokenCount - 1).is(".");
  ColumnReference reference{operand.whole, {Token::Kind::Bare, first.text.substr(0, first.operatorAt()), first.span}};
  if (operand.function != nullptr && (operand.arithmetic == nullptr || operand.function < operand.arithmetic)) {
    reference.unsupported = operand.function->unsupportedFunction();
  } else if (operand.arithmetic != nullptr) {
    reference.unsupported = operand.arithmetic->unsupportedOperator();
  }
  const bool isExpression = !reference.unsupported.empty();
  reference.parts = readDottedPath(tokens, reference.path);
  // A path may run on into a keyword: `a . in = 1` names a field, but `Ref. No. IN (1)` does not.
  const bool endsInKeyword = tokens.position > operandEnd && (endsInLoneDot || tokens.peek().isComparison());
  reference.mayBeOddName = !operand.hasQuotes && !endsInKeyword && (isExpression || operand.tokenCount > 1);
  if (reference.mayBeOddName && tokens.position != operandEnd) {
    reference.stray = tokens.peek();
    tokens.position = operandEnd;
  }
  return reference;
}

ResolvedColumn resolveColumn(const ColumnReference& reference, const Schema& schema,
                             std::vector<std::string>& warnings) {
  const SchemaNode* node = reference.mayBeOddName ? findWithPunctuation(schema, reference.whole) : nullptr;
  const bool isOddName = node != nullptr;
  const Token& typed = isOddName ? reference.whole : reference.path;
  bool isSurprising = false;
  if (isOddName) {
    // Where `a` is a column too, SQL takes `a-b` for a subtraction.
    isSurprising = findWithPunctuation(schema, reference.lead) != nullptr;
  } else {
    if (!reference.unsupported.empty()) refuseExpression(schema, reference);
    if (reference.parts.empty()) typed.refuse("expected a column");
    node = &findNode(schema, reference.parts, typed.span);
    const std::string path = unquotedPath(*node);
    isSurprising = path != typed.text && withoutCaseAndSpaces(path) != withoutCaseAndSpaces(typed.text);
  }
  if (isSurprising) {
    warnOnce(warnings,
             format("{} is read as the name of the column {}.", typed.shown(), shortened(node->dottedName(), 100)));
  }
  requireOneValuePerRow(*node, typed);
  return {node, !isOddName && reference.stray ? &*reference.stray : nullptr};
}

void requireOneValuePerRow(const SchemaNode& node, const Token& typed) {
  const std::string name = "the column " + shortened(node.dottedName(), 100);
  if (node.columnCount == 0) typed.refuse(name + " holds no values");
  const SchemaNode* leaf = &node;
  while (!leaf->isLeaf()) leaf = *std::ranges::find_if(leaf->children, &SchemaNode::columnCount);
  if (leaf->maxRepetition > 0) typed.refuse(name + " is or holds a list or map; a condition needs one value a row");
  if (leaf != &node) typed.refuse(format("{} is a group; name a column in it, such as {}", name, leaf->dottedName()));
}

}  // namespace underlay
