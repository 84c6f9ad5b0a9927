#include "analysis/check/accident.hpp"

#include <bitset>
#include <charconv>

#include "bytes/utf8.hpp"
#include "format/joined_files.hpp"

namespace underlay::accident {
namespace {

bool addsReturns(Change change) { return change == Change::AddedCarriageReturns || change == Change::Both; }
bool widensBytes(Change change) { return change == Change::Latin1AsUtf8 || change == Change::Both; }

using namespace std::string_view_literals;

constexpr size_t kNowhere = std::string_view::npos;
constexpr uint64_t kHeadBytes = 4096;
constexpr uint64_t kBlockBytes = 1 << 20;
/// The least that a disk or a transfer loses or repeats at once.
constexpr uint64_t kSector = 512;
constexpr std::string_view kLineEnd = "\r\n";

bool beginsWithMagic(std::string_view text) { return text.starts_with(kMagic) || text.starts_with(kEncryptedMagic); }

/// "1000;chunk-signature=…\r\n": the line's length, and the size that it gives.
std::optional<std::pair<size_t, uint64_t>> chunkHeader(std::string_view text) {
  const size_t end = text.find(kLineEnd);
  if (end == kNowhere) return std::nullopt;
  uint64_t size = 0;
  const auto [after, error] = std::from_chars(text.data(), text.data() + end, size, 16);
  if (error != std::errc{} || (*after != ';' && after != text.data() + end)) return std::nullopt;
  return std::pair(end + kLineEnd.size(), size);
}

uint64_t occurrences(std::string_view text, std::string_view part) {
  uint64_t count = 0;
  for (size_t at = text.find(part); at != kNowhere; at = text.find(part, at + 1)) ++count;
  return count;
}

size_t distinctBytes(Bytes bytes) {
  std::bitset<256> seen;
  for (const uint8_t byte : bytes) seen.set(byte);
  return seen.count();
}

}  // namespace

CachedBytes Finder::read(Work& work, Span span) const {
  span = span.clippedTo({0, file_.source().size});
  work.spend(span.size());
  return work.require(file_.source(), span, Phase::Data, "bytes that may show what happened to the file");
}

[[gnu::noinline]] const std::optional<Accident>& Finder::find(Work& work, const std::vector<Symptom>& symptoms) {
  if (file_.source().size == 0 || (file_.fault() && file_.fault()->kind != FaultKind::Damaged)) return found_;
  if (!hasSeenContent_) {
    if (!file_.fault() && !file_.encryption()) {
      const FooterDisplacement displacement(file_);
      surplus_ = displacement.isExplainedBy(0) ? 0 : displacement.gap;
    }
    found_ = byContent(work, file_.fault() || !symptoms.empty());
    hasSeenContent_ = true;
  }
  if (found_ || footerOnly_ || symptoms.empty()) return found_;
  searchForInsertedCopy(work);
  while (!found_ && nextSymptom_ < symptoms.size()) {
    found_ = around(work, symptoms[nextSymptom_]);
    work.checkpoint("Looking for the cause", ++nextSymptom_, symptoms.size());
  }
  return found_;
}

std::optional<Accident> Finder::byContent(Work& work, bool isDamaged) const {
  if (!isDamaged) return footerOnly_ ? std::nullopt : beforeFooter(work);
  if (footerOnly_ && !file_.fault()) return std::nullopt;
  if (!beginsWithMagic(asText(read(work, {0, kMagicBytes}).bytes))) return inWrapping(work);
  if (std::optional<Accident> added = afterMagic(work)) return added;
  return inText(work);
}

std::optional<Accident> Finder::afterMagic(Work& work) const {
  constexpr uint64_t kMaxAdded = 16;
  const uint64_t size = file_.source().size;
  if (file_.trailer().hasMagic || size < kMaxAdded + kTrailerBytes + kMagicBytes) return std::nullopt;
  const CachedBytes tail = read(work, {size - kMaxAdded - kMagicBytes, size});
  const std::string_view text = asText(tail.bytes);
  const std::string_view kept = text.substr(0, text.find_last_not_of("\r\n ") + 1);
  if (kept.size() == text.size() || !(kept.ends_with(kMagic) || kept.ends_with(kEncryptedMagic))) return std::nullopt;
  return Accident{"bytes-after-magic", {tail.start + kept.size(), size}, true};
}

std::optional<Accident> Finder::inWrapping(Work& work) const {
  const CachedBytes cached = read(work, {0, footerOnly_ ? kSector : kHeadBytes});
  const std::string_view head = asText(cached.bytes);
  if (const auto outer = chunkHeader(head)) {
    // An upload may be framed twice, by S3's signing and by HTTP.
    const std::string_view inside = head.substr(outer->first);
    const auto inner = chunkHeader(inside);
    if (beginsWithMagic(inside) || (inner && beginsWithMagic(inside.substr(inner->first))))
      return Accident{"upload-framing", {0, outer->first}, true};
  }
  if (const size_t at = head.find("\r\n\r\nPAR"); at != kNowhere && head.starts_with("--"))
    return Accident{"form-framing", {0, at + 4}, true};
  if (head.starts_with("UEFSM")) return Accident{"base64-copy", {0, 5}};
  if (head.starts_with("\xff\xfeP\0A\0R\0"sv) || head.starts_with("\xfe\xff\0P\0A\0R"sv))
    return Accident{"utf16-copy", {0, 8}};
  if (head.starts_with("\xef\xbb\xbfPAR1")) {
    if (std::optional<Accident> text = inText(work); text && !text->canBeUndone) return text;
  }
  // A few bytes shift the footer too little for the file to be taken for two that were joined.
  if (const size_t at = head.find(kMagic);
      at != kNowhere && !file_.fault() && FooterDisplacement(file_).isExplainedBy(static_cast<int64_t>(at)))
    return Accident{"bytes-before-magic", {0, at}, true};
  if (!file_.fault() || file_.fault()->code != "joined-files") return std::nullopt;
  const uint64_t start = file_.fault()->span.value_or(Span{}).start;
  // What ends as a Parquet file does is the rest of another one.
  if (start >= kMagicBytes && isMagic(read(work, {start - kMagicBytes, start}).bytes)) return std::nullopt;
  // Many bytes may be pages of another file, which recovery should judge.
  return Accident{"bytes-before-magic", {0, start}, start < kSector};
}

std::optional<Accident> Finder::inText(Work& work) const {
  const CachedBytes sample = read(work, {0, footerOnly_ ? kSector : kBlockBytes});
  const std::string_view text = asText(sample.bytes);
  const auto firstOf = [&](std::string_view part) { return Span{text.find(part), text.find(part) + part.size()}; };
  const uint64_t feeds = occurrences(text, "\n");
  const uint64_t pairs = occurrences(text, kLineEnd);
  // Thrift's varints are not UTF-8, so a file of any size that is valid throughout has been through a decoder.
  if (validUtf8Prefix(sample.bytes) + 3 >= text.size() && file_.fault() && file_.trailer().hasMagic) {
    if (text.contains("\xef\xbf\xbd")) return Accident{"utf8-copy", firstOf("\xef\xbf\xbd")};
    const auto beyondAscii = std::ranges::find_if(sample.bytes, [](uint8_t byte) { return byte >= 0x80; });
    const auto at = static_cast<uint64_t>(beyondAscii - sample.bytes.begin());
    // On Windows, writing a text file changes its line ends too.
    const Change change = feeds > 0 && pairs == feeds ? Change::Both : Change::Latin1AsUtf8;
    if (at < text.size() && std::ranges::max(sample.bytes) <= 0xc3)
      return Accident{"latin1-copy", {at, at + 2}, true, change};
    if (at < text.size()) return Accident{"recoded-copy", {at, at + 1}};
    if (occurrences(text, "?") >= 4) return Accident{"recoded-copy", firstOf("?")};
  }
  if (!file_.trailer().hasMagic) return std::nullopt;
  const uint64_t returns = occurrences(text, "\r");
  if (pairs == feeds && (feeds >= 2 ? file_.fault() || surplus_ > 0 : feeds == 1 && surplus_ == 1))
    return Accident{"line-ends-added", firstOf(kLineEnd), true, Change::AddedCarriageReturns};
  // Only among bytes of every other value does the absence of one prove anything.
  if (surplus_ > 0 || text.size() < 8 * kHeadBytes || distinctBytes(sample.bytes) < 255) return std::nullopt;
  constexpr uint64_t kPairsExpected = 10;
  if (feeds == 0 || returns == 0 || (pairs == 0 && surplus_ < 0 && feeds * returns >= kPairsExpected * text.size()))
    return Accident{"line-ends-changed", firstOf(feeds == 0 ? "\r" : "\n")};
  return std::nullopt;
}

std::optional<Accident> Finder::beforeFooter(Work& work) const {
  if (surplus_ <= static_cast<int64_t>(kTrailerBytes)) return std::nullopt;
  const Span footer = file_.trailer().footer;
  const Span spare{footer.start - static_cast<uint64_t>(surplus_), footer.start};
  const CachedBytes trailer = read(work, {footer.start - kTrailerBytes, footer.start});
  const uint64_t length = load<uint32_t>(trailer.bytes.data()) + kTrailerBytes;
  if (isMagic(trailer.bytes.last(kMagicBytes)) && length <= spare.size())
    return Accident{"second-footer", {footer.start - length, footer.start}};
  if (footer.size() > spare.size()) return std::nullopt;
  const Span before{footer.start - footer.size(), footer.start};
  if (asText(read(work, before).bytes) != asText(file_.storedFooter().bytes)) return std::nullopt;
  return Accident{"second-footer", before};
}

/// A block that was sent twice makes the file longer by its own size, so it equals the bytes that far before it.
void Finder::searchForInsertedCopy(Work& work) {
  if (surplus_ < static_cast<int64_t>(kSector)) return;
  const auto lag = static_cast<uint64_t>(surplus_);
  const uint64_t end = file_.dataSpan().end - lag;
  while (searched_ < end && copies_.size() < 2) {
    const Span span{searched_, std::min(searched_ + kBlockBytes, end)};
    const CachedBytes earlier = read(work, span);
    const CachedBytes later = read(work, {span.start + lag, span.end + lag});
    for (size_t at = 0; at < earlier.bytes.size(); ++at) {
      matched_ = earlier.bytes[at] == later.bytes[at] ? matched_ + 1 : 0;
      if (matched_ == lag) copies_.push_back({span.start + at + 1, span.start + at + 1 + lag});
    }
    searched_ = span.end;
    work.checkpoint("Looking for a repeated block", searched_, end);
  }
  // Where the data itself repeats, nothing shows which copy is the accident.
  constexpr size_t kVariedBytes = 16;
  if (copies_.size() == 1 &&
      distinctBytes(read(work, {copies_[0].start, copies_[0].start + std::min(lag, kBlockBytes)}).bytes) >=
          kVariedBytes)
    found_ = Accident{"inserted-block", copies_[0], true};
}

std::optional<Accident> Finder::around(Work& work, const Symptom& symptom) const {
  constexpr uint64_t kReach = 256 << 10;
  // A decoder may notice only at the first byte after the damage.
  constexpr uint64_t kSlack = 8;
  const uint64_t start = symptom.span.start;
  const Span damage{start - std::min(start, kSlack), std::min(symptom.span.end, start + 4 * kBlockBytes) + kSlack};
  const CachedBytes window = read(work, {(start - std::min(start, kReach)) / kSector * kSector, damage.end + kReach});
  const std::string_view text = asText(window.bytes);
  // Plain values may well be zeros or repeat. Compressed bytes, headers and footers do not.
  const bool isCompressed = file_.readable() && !file_.rowGroups().empty() && file_.rowGroups()[0].chunkCount > 0 &&
                            file_.chunk({0, 0}).codec != Codec::Uncompressed;
  for (size_t at = text.find('\0'); at != kNowhere;) {
    const size_t end = std::min(text.find_first_not_of('\0', at), text.size());
    const Span run{window.start + at, window.start + end};
    const bool isAligned = run.start % kSector < kSlack || run.start % kSector > kSector - kSlack;
    if (run.size() >= kSector && !run.clippedTo(damage).empty() &&
        (isCompressed || symptom.code == "decompression" || run.contains(start) || run.start == 0 ||
         run.end + kTrailerBytes >= file_.source().size || (isAligned && run.size() % kSector < 2 * kSlack)))
      return Accident{"zeroed-block", run};
    at = text.find('\0', end);
  }
  if (!isCompressed) return std::nullopt;
  constexpr size_t kRandomBytes = 64;
  for (size_t size = kReach / 2; size >= kSector; size /= 2) {
    for (size_t at = size; at + size <= text.size(); at += kSector) {
      const Span block{window.start + at, window.start + at + size};
      if (!block.clippedTo(damage).empty() && text.substr(at, kSlack) == text.substr(at - size, kSlack) &&
          distinctBytes(window.bytes.subspan(at, kSector)) >= kRandomBytes &&
          text.substr(at, size) == text.substr(at - size, size))
        return Accident{"repeated-block", block};
    }
  }
  return std::nullopt;
}

[[gnu::noinline]] const std::vector<Piece>& Finder::pieces(Work& work) {
  const uint64_t size = file_.source().size;
  const Accident accident = found_.value_or(Accident{});
  const std::string_view name = accident.name;
  const auto whole = [](Span span) { return Piece{span, span.size()}; };
  if (name == "inserted-block") return pieces_ = {whole({0, accident.span.start}), whole({accident.span.end, size})};
  if (name == "bytes-before-magic") return pieces_ = {whole({accident.span.end, size})};
  if (name == "bytes-after-magic") return pieces_ = {whole({0, accident.span.start})};
  if (name == "form-framing") {
    const CachedBytes head = read(work, accident.span);
    const CachedBytes tail = read(work, {std::max(size - std::min(size, kHeadBytes), accident.span.end), size});
    const std::string_view boundary = asText(head.bytes).substr(0, asText(head.bytes).find(kLineEnd));
    const size_t at = asText(tail.bytes).find(std::string(kLineEnd).append(boundary));
    return pieces_ = {whole({accident.span.end, at == kNowhere ? size : tail.start + at})};
  }
  while (restored_ < size) {
    if (accident.change == Change::None) {
      addNextChunk(work);
    } else {
      addNextText(work);
    }
    work.checkpoint("Finding the original bytes", restored_, size);
  }
  return pieces_;
}

/// An upload, or each part of one, ends with an empty chunk and a blank line. One that was cut off ends earlier.
void Finder::addNextChunk(Work& work) {
  const uint64_t size = file_.source().size;
  const CachedBytes cached = read(work, {restored_, restored_ + 2 * kSector});
  const std::string_view text = asText(cached.bytes);
  const size_t lead = text.starts_with(kLineEnd) ? kLineEnd.size() : 0;
  const auto header = chunkHeader(text.substr(lead));
  if (header && header->second > 0) {
    const uint64_t start = restored_ + lead + header->first;
    restored_ = start + std::min(header->second, size - start);
    pieces_.push_back({{start, restored_}, restored_ - start});
    return;
  }
  if (const size_t blank = header ? text.find("\r\n\r\n") : kNowhere; blank != kNowhere) {
    restored_ += blank + 2 * kLineEnd.size();
    return;
  }
  // Anything but the beginning of a frame's own text is kept, for recovery to judge.
  const auto isText = [](char letter) { return (letter >= ' ' && letter <= '~') || kLineEnd.contains(letter); };
  if (cached.span().end < size || !std::ranges::all_of(text, isText))
    pieces_.push_back({{restored_ + lead, size}, size - restored_ - lead});
  restored_ = size;
}

void Finder::addNextText(Work& work) {
  const Change change = found_.value_or(Accident{}).change;
  const CachedBytes cached = read(work, {restored_, restored_ + kBlockBytes});
  Bytes bytes = cached.bytes;
  // A piece must not end between the two bytes that stand for one.
  const bool endsInPair =
      (widensBytes(change) && bytes.back() >= 0xc0) || (addsReturns(change) && bytes.back() == '\r');
  if (endsInPair && cached.span().end < file_.source().size) bytes = bytes.first(bytes.size() - 1);
  std::string original;
  undo(change, bytes, original);
  pieces_.push_back({{restored_, restored_ + bytes.size()}, original.size()});
  restored_ += bytes.size();
}

[[gnu::noinline]] void undo(Change change, Bytes bytes, std::string& out) {
  for (size_t at = 0; at < bytes.size(); ++at) {
    uint8_t byte = bytes[at];
    const bool hasNext = at + 1 < bytes.size();
    if (addsReturns(change) && byte == '\r' && hasNext && bytes[at + 1] == '\n') continue;
    if (widensBytes(change) && byte >= 0xc0 && hasNext) byte = static_cast<uint8_t>(byte << 6 | (bytes[++at] & 0x3f));
    out += static_cast<char>(byte);
  }
}

}  // namespace underlay::accident
