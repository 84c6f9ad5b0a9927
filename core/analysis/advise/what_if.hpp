#pragma once

#include "analysis/advise/adviser.hpp"

namespace underlay::advise {

enum class EncodingPolicy : uint8_t { Present, Smallest, Plain, Dictionary, Delta, Split };

/// The whole file, and the query's read of it, under one choice.
struct WhatIf {
  bool isSorted = false;
  trial::Compression compression = trial::Compression::None;
  EncodingPolicy policy = EncodingPolicy::Present;
  uint64_t fileBytes = 0;
  Plan read;
  double decodeMilliseconds = 0;
};

/// The file as it is, and then every choice. The adviser has made exhaustive trials.
std::vector<WhatIf> whatIfs(Adviser& adviser);

}  // namespace underlay::advise
