#include "format/foreign.hpp"

#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view prefix;
  std::string_view description;
};

constexpr Signature kBinarySignatures[] = {
    {"\x1f\x8b", "a gzip archive; decompress it first"},
    {"PK\x03\x04", "a zip archive (or an Excel workbook); unpack it first"},
    {"PK\x05\x06", "an empty zip archive"},
    {"\x28\xb5\x2f\xfd", "a Zstandard archive; decompress it first"},
    {"BZh", "a bzip2 archive; decompress it first"},
    {"\xfd"
     "7zXZ",
     "an xz archive; decompress it first"},
    {"ARROW1", "an Arrow IPC (Feather) file"},
    {"ORC", "an ORC file"},
    {"Obj\x01", "an Avro file"},
    {"SQLite format 3", "a SQLite database"},
    {"%PDF-", "a PDF document"},
    {"crc\0"sv, "Hadoop's checksum of a file; open the file of the same name without the dot and .crc"},
    {"\xff\xfe", "UTF-16 text, as PowerShell's > writes it"},
    {"\xfe\xff", "UTF-16 text"},
};

/// In lower case.
constexpr Signature kTextSignatures[] = {
    {"version https://git-lfs", "a Git LFS pointer, not the data; run 'git lfs pull'"},
    {"/annex/objects", "a git-annex pointer, not the data; run 'git annex get'"},
    {"<?xml", "an XML document, probably a server's error saved in place of the file"},
    {"<", "an HTML page, probably an error or a viewer saved in place of the file"},
    {"{", "JSON text"},
    {"[", "JSON text"},
};

}  // namespace

std::string describeForeign(Bytes head) {
  std::string_view content = asText(head);
  const auto isControl = [](uint8_t byte) { return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r'; };
  const bool isText = std::ranges::none_of(head, isControl);
  for (const auto& [prefix, description] : kBinarySignatures) {
    // A table's first column may be called ORCID.
    if (content.starts_with(prefix) && (!isText || prefix.size() > 3)) return format("it is {}", description);
  }
  if (!isText)
    return format("it begins with {}, not with PAR1", spacedHex(head.first(std::min<size_t>(head.size(), 4))));
  content.remove_prefix(std::min(content.find_first_not_of(" \t\r\n\xef\xbb\xbf"), content.size()));
  for (const auto& [prefix, description] : kTextSignatures) {
    if (lowercase(content).starts_with(prefix)) return format("it is {}", description);
  }
  const std::string firstLine = shortened(utf8(asBytes(content.substr(0, content.find_first_of("\r\n")))), 60);
  const bool delimited = content.find_first_of(",;\t|") != std::string_view::npos;
  return format("it is {} that begins '{}'", delimited ? "CSV or other delimited text" : "plain text", firstLine);
}

}  // namespace underlay
