#include "job/byte_cache.hpp"

#include <algorithm>
#include <cstring>

namespace underlay {
namespace {

/// A large block gets room for the bytes on either side of it, so that it is not copied to join them: a footer is
/// joined to the tail after it, and a large page to the first bytes, which came with its header.
constexpr size_t kLargeBlock = 8 << 20;
constexpr size_t kRoomToJoin = 1 << 20;

}  // namespace

CachedBytes ByteCache::use(const std::shared_ptr<Block>& block, Pins& pins) {
  block->lastUse = ++clock_;
  if (pins.empty() || pins.back() != block) pins.push_back(block);
  return {block, {block->at(block->span.start), static_cast<size_t>(block->span.size())}, block->span.start};
}

std::optional<CachedBytes> ByteCache::find(FileId file, Span span, Pins& pins) {
  if (span.empty()) return CachedBytes{nullptr, {}, span.start};
  Blocks& blocks = files_.at(file).blocks;
  const auto first = blocks.upper_bound(span.start);
  if (first != blocks.end() && first->second->span.contains(span)) return use(first->second, pins).slice(span);
  // Pin the pieces that are here, so that they still are when the rest arrives.
  for (auto at = first; at != blocks.end() && at->second->span.start < span.end; ++at) use(at->second, pins);
  if (!missingFrom(file, span).empty()) return std::nullopt;
  return stitch(span, first, blocks.end());
}

CachedBytes ByteCache::stitch(Span span, Blocks::iterator first, Blocks::iterator end) {
  const auto isPiece = [&](Blocks::iterator at) { return at != end && at->second->span.start < span.end; };
  std::shared_ptr<Block> target;
  for (auto at = first; isPiece(at); ++at) {
    const Block& block = *at->second;
    if (block.span.start <= span.start + block.room && span.end <= block.span.end + block.room) target = at->second;
  }
  if (!target) {
    target = std::make_shared<Block>();
    target->span = span;
    target->buffer.reserve(span.size());
  }
  for (auto at = first; isPiece(at); ++at) {
    const Span part = at->second->span.clippedTo(span);
    if (at->second != target) std::memcpy(target->at(part.start), at->second->at(part.start), part.size());
  }
  return {target, {target->at(span.start), static_cast<size_t>(span.size())}, span.start};
}

CachedBytes ByteCache::peek(FileId file, Span span, Pins& pins) {
  Blocks& blocks = files_.at(file).blocks;
  const auto first = blocks.upper_bound(span.start);
  if (span.empty() || first == blocks.end() || first->second->span.start > span.start) return {nullptr, {}, span.start};
  return use(first->second, pins).slice(span.clippedTo(first->second->span));
}

std::vector<Span> ByteCache::missingFrom(FileId file, Span span) const {
  const Blocks& blocks = files_.at(file).blocks;
  std::vector<Span> cached;
  for (auto at = blocks.upper_bound(span.start); at != blocks.end() && at->second->span.start < span.end; ++at) {
    cached.push_back(at->second->span.clippedTo(span));
  }
  return gapsBetween(cached, span);
}

std::shared_ptr<ByteCache::Block> ByteCache::allocate(size_t length) {
  auto block = std::make_shared<Block>();
  block->room = length >= kLargeBlock ? kRoomToJoin : 0;
  block->buffer.reserve(length + 2 * block->room);
  block->span = {0, length};
  return block;
}

std::span<uint8_t> ByteCache::reserve(size_t length) {
  reserved_.reset();
  trim();
  reserved_ = allocate(length);
  return {reserved_->at(0), length};
}

uint64_t ByteCache::commit(FileId id, uint64_t start, Pins& pins) {
  const std::shared_ptr<Block> block = std::move(reserved_);
  if (!block) return 0;
  CachedFile& file = files_.at(id);
  const Span span = block->span = Span{start, start + block->span.size()}.clippedTo({0, file.source.size});
  for (auto edit = file.edits.lower_bound(span.start); edit != file.edits.end() && edit->first < span.end; ++edit) {
    *block->at(edit->first) = edit->second;
  }
  file.everRead.add(span);
  uint64_t added = 0;
  // Another job may have brought some of these bytes meanwhile.
  for (const Span part : missingFrom(id, span)) {
    std::shared_ptr<Block> piece = block;
    if (part != span) {
      piece = allocate(part.size());
      piece->span = part;
      std::memcpy(piece->at(part.start), block->at(part.start), part.size());
    }
    file.blocks.emplace(part.end, piece);
    use(piece, pins);
    added += part.size();
  }
  addedSinceEviction_ += added;
  return added;
}

void ByteCache::trim() {
  if (addedSinceEviction_ < std::min(budgets_.cachedBytes, budgets_.cachedLocalBytes) / 4) return;
  addedSinceEviction_ = 0;
  struct Idle {
    uint64_t lastUse;
    CachedFile* file;
    Blocks::iterator block;
  };
  std::vector<Idle> idle;
  for (auto& [id, file] : files_) {
    for (auto at = file.blocks.begin(); at != file.blocks.end(); ++at) {
      if (at->second.use_count() == 1) idle.push_back({at->second->lastUse, &file, at});
    }
  }
  std::ranges::sort(idle, std::greater(), &Idle::lastUse);
  uint64_t bytes = 0;
  uint64_t localBytes = 0;
  for (const auto& [lastUse, file, block] : idle) {
    const uint64_t size = block->second->span.size();
    if (!file->source.remote) localBytes += size;
    const bool isOverLocalBudget = !file->source.remote && localBytes > budgets_.cachedLocalBytes;
    if (!isOverLocalBudget) bytes += size;
    if (isOverLocalBudget || bytes > budgets_.cachedBytes) file->blocks.erase(block);
  }
}

void ByteCache::setEdits(FileId id, std::map<uint64_t, uint8_t> edits) {
  CachedFile& file = files_.at(id);
  Blocks& blocks = file.blocks;
  // The original of an edited byte is not kept, so undoing an edit fetches its block again.
  for (const auto& [offset, value] : file.edits) {
    const auto block = blocks.upper_bound(offset);
    if (!edits.contains(offset) && block != blocks.end() && block->second->span.contains(offset)) blocks.erase(block);
  }
  file.edits = std::move(edits);
  for (const auto& [offset, value] : file.edits) {
    const auto block = blocks.upper_bound(offset);
    if (block == blocks.end() || !block->second->span.contains(offset)) continue;
    *block->second->at(offset) = value;
  }
}

}  // namespace underlay
