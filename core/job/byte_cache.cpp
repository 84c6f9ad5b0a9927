#include "job/byte_cache.hpp"

#include "text/format.hpp"

namespace underlay {
namespace {

/// Bytes kept that no job is using. Reading a local file again is cheaper than touching new memory.
constexpr uint64_t kLocalBudget = 16 << 20;
constexpr uint64_t kRemoteBudget = 128 << 20;
/// A large block gets room for the bytes on either side of it, so that it is not copied to join them: a footer is
/// joined to the tail after it, and a large page to the first bytes, which came with its header.
constexpr size_t kLargeBlock = 8 << 20;
constexpr size_t kRoomToJoin = 1 << 20;

}  // namespace

void ByteCache::admit(Span span) const {
  if (span.end < span.start || span.end > size_) {
    throwDamaged(
        "out-of-bounds",
        format("bytes {} to {} lie outside the file, which has {}", span.start, span.end, plural(size_, "byte")),
        span.clippedTo({0, size_}));
  }
  const ReadPlan* plan = work_->plan;
  if (plan != nullptr && !span.empty() && !plan->plannedAround(span.start).value_or(Span{}).contains(span)) {
    throwDamaged("unplanned-read",
                 format("the pages lead to bytes {} to {}, outside the ranges that the metadata gives for this read",
                        span.start, span.end),
                 span);
  }
}

CachedBytes ByteCache::use(const std::shared_ptr<Block>& block) {
  block->lastUse = ++clock_;
  if (work_ != &idle_ && (work_->pins.empty() || work_->pins.back() != block)) work_->pins.push_back(block);
  return {block, {block->at(block->span.start), static_cast<size_t>(block->span.size())}, block->span.start};
}

std::optional<CachedBytes> ByteCache::find(Span span) {
  admit(span);
  if (span.empty()) return CachedBytes{nullptr, {}, span.start};
  const auto first = blocks_.upper_bound(span.start);
  if (first != blocks_.end() && first->second->span.contains(span)) return use(first->second).slice(span);
  // Pin the pieces that are here, so that they still are when the rest arrives.
  for (auto at = first; at != blocks_.end() && at->second->span.start < span.end; ++at) use(at->second);
  if (!missingFrom(span).empty()) return std::nullopt;
  return stitch(span, first);
}

CachedBytes ByteCache::stitch(Span span, Blocks::iterator first) {
  const auto isPiece = [&](Blocks::iterator at) { return at != blocks_.end() && at->second->span.start < span.end; };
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

CachedBytes ByteCache::peek(Span span) {
  if (work_->plan != nullptr) {
    span.end = std::min(span.end, work_->plan->plannedAround(span.start).value_or(Span{}).end);
  }
  const auto first = blocks_.upper_bound(span.start);
  if (span.empty() || first == blocks_.end() || first->second->span.start > span.start)
    return {nullptr, {}, span.start};
  return use(first->second).slice(span.clippedTo(first->second->span));
}

void ByteCache::ask(MissingRange range, uint64_t readAheadTo) const {
  admit(range.span);
  if (work_->plan != nullptr) throw work_->plan->requestsFor(range.span);
  range.span.end = std::max(range.span.end, std::min(readAheadTo, size_));
  throw Missing{{std::move(range)}};
}

CachedBytes ByteCache::require(Span span, Phase phase, std::string_view why) {
  if (std::optional<CachedBytes> cached = find(span)) return *std::move(cached);
  ask({span, phase, std::string(why)});
}

std::vector<Span> ByteCache::missingFrom(Span span) const {
  std::vector<Span> cached;
  for (auto at = blocks_.upper_bound(span.start); at != blocks_.end() && at->second->span.start < span.end; ++at) {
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
  if (addedSinceEviction_ >= kLocalBudget / 4) evict();
  reserved_ = allocate(length);
  return {reserved_->at(0), length};
}

void ByteCache::commit(uint64_t start) {
  const std::shared_ptr<Block> block = std::move(reserved_);
  if (!block) return;
  const Span span = block->span = Span{start, start + block->span.size()}.clippedTo({0, size_});
  for (auto edit = edits_.lower_bound(span.start); edit != edits_.end() && edit->first < span.end; ++edit) {
    *block->at(edit->first) = edit->second;
  }
  everRead_.add(span);
  // Another job may have brought some of these bytes meanwhile.
  for (const Span part : missingFrom(span)) {
    if (part == span) return insert(block);
    const std::shared_ptr<Block> piece = allocate(part.size());
    piece->span = part;
    std::memcpy(piece->at(part.start), block->at(part.start), part.size());
    insert(piece);
  }
}

void ByteCache::insert(const std::shared_ptr<Block>& block) {
  blocks_.emplace(block->span.end, block);
  use(block);
  addedSinceEviction_ += block->span.size();
  work_->spend(block->span.size());
}

void ByteCache::evict() {
  addedSinceEviction_ = 0;
  std::vector<std::pair<uint64_t, Blocks::iterator>> idle;
  uint64_t idleBytes = 0;
  for (auto at = blocks_.begin(); at != blocks_.end(); ++at) {
    if (at->second.use_count() > 1) continue;
    idle.emplace_back(at->second->lastUse, at);
    idleBytes += at->second->span.size();
  }
  const uint64_t budget = remote_ ? kRemoteBudget : kLocalBudget;
  if (idleBytes <= budget) return;
  std::ranges::sort(idle, {}, [](const auto& entry) { return entry.first; });
  for (auto oldest = idle.begin(); idleBytes > budget; ++oldest) {
    idleBytes -= oldest->second->second->span.size();
    blocks_.erase(oldest->second);
  }
}

void ByteCache::setEdits(std::map<uint64_t, uint8_t> edits) {
  // The original of an edited byte is not kept, so undoing an edit fetches its block again.
  for (const auto& [offset, value] : edits_) {
    const auto block = blocks_.upper_bound(offset);
    if (!edits.contains(offset) && block != blocks_.end() && block->second->span.contains(offset)) blocks_.erase(block);
  }
  edits_ = std::move(edits);
  for (const auto& [offset, value] : edits_) {
    const auto block = blocks_.upper_bound(offset);
    if (block == blocks_.end() || !block->second->span.contains(offset)) continue;
    *block->second->at(offset) = value;
  }
}

}  // namespace underlay
