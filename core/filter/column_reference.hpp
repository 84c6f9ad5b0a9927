#pragma once

#include "filter/tokens.hpp"
#include "format/column_names.hpp"

namespace underlay {

/// A column as it was typed. Only a schema can say whether `net-price` or `unit price` is a name, so both readings are
/// kept.
struct ColumnReference {
  /// All that stands before the comparison. Its text has no spaces.
  Token whole;
  /// Up to its first space or operator.
  Token lead;
  /// Whether `whole` could be a name that has spaces or punctuation and no quotes.
  bool mayBeOddName = false;
  /// If it reads as arithmetic or a function, the message that refuses that.
  std::string unsupported = {};
  /// The dotted path that it begins with.
  Token path = {};
  std::vector<NamePart> parts = {};
  /// The token after the path, if the parser went on from elsewhere.
  std::optional<Token> stray = {};
};

/// Throws a misuse.
ColumnReference readColumnReference(TokenStream& tokens);

struct ResolvedColumn {
  const SchemaNode* column = nullptr;
  /// The first token that turned out to be no part of the name, which the caller must refuse; or null.
  const Token* stray = nullptr;
};

/// Arithmetic and functions are refused, unless a column has that very name. A name that is matched by ignoring its
/// punctuation adds a warning. Throws a misuse.
ResolvedColumn resolveColumn(const ColumnReference& reference, const Schema& schema,
                             std::vector<std::string>& warnings);
/// Refuses `typed` unless the node is a leaf outside any list or map.
void requireOneValuePerRow(const SchemaNode& node, const Token& typed);

}  // namespace underlay
