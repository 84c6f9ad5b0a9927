#pragma once

#include "protocol/steps.hpp"

namespace underlay::protocol {

struct Keys {
  /// Key ids to hex keys. The id of a key without metadata is "footer", or the column's dotted path.
  std::map<string, string> keys;
  Omittable<string> aad_prefix;
};

/// A byte to be read in place of the stored one.
struct Edit {
  uint64_t offset;
  uint8_t value;
};

struct OpenParams {
  /// The size of the first read: 64 KiB by default.
  Omittable<uint64_t> tail;
  Omittable<Keys> keys;
  Omittable<vector<Edit>> edits;
};

struct KeyUse {
  string id;
  string used_for;
  /// Whether it was given.
  bool held;
  /// Why the given key does not work.
  optional<string> failure;
};

struct Encryption {
  string algorithm;
  Word<"encrypted", "plaintext"> footer;
  optional<string> aad_prefix;
  bool needs_aad_prefix;
  /// The keys that the readable part of the file asks for.
  vector<KeyUse> key_ids;
};

/// Opening succeeds on any bytes: `fault` says why there is no schema, and the tree and bytes still work.
struct Overview {
  uint64_t size;
  optional<Fault> fault;
  /// True when a schema could be read, even from a footer that is damaged further on.
  bool readable;
  optional<Span> footer;
  uint64_t num_rows;
  uint64_t row_groups;
  uint64_t columns;
  /// Equal for files whose schemas are stored in the same bytes.
  string schema_hash;
  optional<string> created_by;
  optional<Encryption> encryption;
  /// Sentences worth a banner, such as that this is a summary of other files.
  vector<string> notes;
};

struct Column {
  /// The leaf's index.
  uint32_t index;
  vector<string> path;
  /// The dotted path, quoted where needed: what a COLUMN argument or a condition takes.
  string name;
  string physical_type;
  optional<string> logical_type;
  string repetition;
  uint32_t max_definition_level;
  uint32_t max_repetition_level;
  /// The index of its top-level field.
  uint32_t field;
  /// The path of its SchemaElement.
  string node;
};

struct SearchParams {
  /// Only columns with this in their name. It ignores case, spaces and punctuation: "customer id" finds customerId.
  /// The levels that wrap a list or a map may be left out. Whole names come first.
  Omittable<string> search;
};

struct Schema {
  uint64_t num_rows;
  vector<Column> columns;
};

struct MetadataParams {
  /// Cut no key and no value.
  bool whole = false;
};

struct MetadataEntry {
  string key;
  /// Cut when long; `bytes` is its whole length.
  optional<string> value;
  uint64_t bytes;
  string node;
};

struct Metadata {
  optional<string> created_by;
  int64_t version;
  vector<MetadataEntry> entries;
};

/// A number, or text such as "8KiB".
using Amount = variant<uint64_t, string>;

struct SizeText {
  string text;
  /// Whether it is a place in the file, such as "0x1f4" or "end-8".
  bool offset = false;
};

struct ParsedSize {
  uint64_t value;
};

struct FileOperations {
  /// Comes first, and again to change the keys or the edits.
  Operation<OpenParams, Overview> open;
  Operation<SearchParams, Schema> schema;
  Operation<MetadataParams, Metadata> metadata;
  /// A byte count or an offset as people type it. The file need not be open.
  Operation<SizeText, ParsedSize> parse_size;
};

}  // namespace underlay::protocol
