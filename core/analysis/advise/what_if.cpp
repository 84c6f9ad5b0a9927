#include "analysis/advise/what_if.hpp"

namespace underlay::advise {
namespace {

const trial::Outcome* outcomeUnder(EncodingPolicy policy, const trial::ColumnTrial& trial,
                                   const ColumnChoice& present) {
  using enum Encoding;
  const auto isCandidate = [&](Encoding encoding) {
    switch (policy) {
      case EncodingPolicy::Smallest: return true;
      case EncodingPolicy::Plain: return encoding == Plain;
      case EncodingPolicy::Dictionary: return encoding == RleDictionary;
      case EncodingPolicy::Delta: return encoding >= DeltaBinaryPacked && encoding <= DeltaByteArray;
      case EncodingPolicy::Split: return encoding == ByteStreamSplit;
      default: return false;
    }
  };
  const trial::Outcome* best = nullptr;
  for (const trial::Outcome& outcome : trial.outcomes) {
    if (!isCandidate(outcome.encoding) || outcome.fallsBack) continue;
    if (best == nullptr || outcome.bytes[present.compression] < best->bytes[present.compression]) best = &outcome;
  }
  return best != nullptr ? best : outcomeOf(trial, present);
}

double decodingOf(const Rewrite& rewrite, const Query& query) {
  double milliseconds = 0;
  for (const uint32_t column : query.columns) {
    const ColumnChoice& choice = rewrite.columns[column];
    if (choice.outcome != nullptr) milliseconds += choice.outcome->decodeMilliseconds[choice.compression];
  }
  return milliseconds;
}

}  // namespace

std::vector<WhatIf> whatIfs(Adviser& adviser) {
  const Review& review = adviser.review();
  const Study& study = *adviser.study();
  const Query& query = adviser.query();
  const Rewrite present = faithfulRewrite(review, study, study.arrangements()[0], {});
  double queried = 1;
  for (const uint32_t column : query.columns) queried += real(review.column(column).stored);
  const double share = std::min(real(adviser.presentRead().bytes) / queried, 1.0);
  std::vector<WhatIf> all{{.compression = present.compression,
                           .fileBytes = review.size(),
                           .read = adviser.presentRead(),
                           .decodeMilliseconds = share * decodingOf(present, query)}};
  for (const Arrangement& arrangement : study.arrangements()) {
    Rewrite rewrite = faithfulRewrite(review, study, arrangement, {});
    for (uint8_t codec = 0; codec < trial::kCompressions; ++codec) {
      for (uint8_t number = 0; number <= static_cast<uint8_t>(EncodingPolicy::Split); ++number) {
        const auto compression = static_cast<trial::Compression>(codec);
        const auto policy = static_cast<EncodingPolicy>(number);
        for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
          ColumnChoice choice = presentChoice(review, column);
          rewrite.columns[column].compression = choice.compression = compression;
          rewrite.columns[column].outcome = outcomeUnder(policy, arrangement.columns[column], choice);
        }
        measure(review, study, rewrite);
        SimulatedRead read = simulateRead(review, study, rewrite, query, adviser.reader().preset.strategy);
        all.push_back({arrangement.sortColumn.has_value(), compression, policy, rewrite.fileBytes, std::move(read.plan),
                       read.share * decodingOf(rewrite, query)});
      }
    }
  }
  return all;
}

}  // namespace underlay::advise
