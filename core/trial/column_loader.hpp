#pragma once

#include "trial/column_values.hpp"
#include "trial/windows.hpp"

namespace underlay::trial {

/// Decodes the windows of one column. Damage or the end of the budget leaves it with the rows that came before.
class ColumnLoader {
 public:
  /// It begins no window once it has read `allowance` bytes.
  ColumnLoader(const File& file, const Windows& windows, uint32_t column, uint64_t allowance);
  ColumnLoader(const ColumnLoader&) = delete;
  ColumnLoader& operator=(const ColumnLoader&) = delete;

  /// Takes the pages' bytes from `budget`, and reads no page that it cannot pay for. Resumes after a Missing or a
  /// Pause.
  ColumnValues& complete(Work& work, uint64_t& budget) [[clang::lifetimebound]];

  /// Is shown each data page that is decoded.
  std::function<void(const Chunk&, const Page&, const DecodedPage&)> onPage;

 private:
  /// These return false when the column can go no further.
  bool enterWindow(const Window& window);
  bool readPage(Work& work, const Window& window, uint64_t& budget);
  void take(const Window& window);

  const File& file_;
  const Windows& windows_;
  uint32_t column_;
  uint64_t allowance_;
  uint64_t spent_ = 0;
  size_t next_ = 0;
  ColumnValues values_;

  Chunk chunk_;
  std::optional<PageWalker> walker_;
  std::optional<PageDecoder> decoder_;
  DecodedPage decoded_;
  std::vector<uint32_t> dictionaryIds_;
  uint64_t rowsToSkip_ = 0;
  uint32_t pagesSkipped_ = 0;
  uint32_t rowsBefore_ = 0;
  bool isWindowDone_ = false;
};

}  // namespace underlay::trial
