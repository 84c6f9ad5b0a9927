#pragma once

#include <functional>

#include "job/work.hpp"

namespace underlay {

/// Divides a large job, so that the host can spread it over workers. A subjob is the same request again with an
/// assignment, and it ends with an answer. How a job is divided depends on the file and the request alone, and answers
/// come in order, so the outcome is the same for any number of workers.
class Subjobs {
 public:
  /// Adds the job's next item, such as a row group. Weight is about a unit for each byte to decode. An item that is
  /// `inseparable` stays with the one before it.
  void add(const Work& work, uint64_t weight, bool inseparable = false);
  /// False for a job that would be over before a worker had started and read the footer.
  bool areWorthwhile(const Work& work, uint64_t footerBytes) const;
  uint64_t largestWeight() const;

  /// The answer of the next subjob, or nothing after the last. `assign` gives the assignment for some items, and may
  /// throw as a job does. Throws Wait.
  std::optional<std::string> next(Work& work, std::string_view what, const std::function<std::string(Span)>& assign);
  /// Drops the subjobs that have not answered yet. `next` assigns them again.
  void restart(Work& work);

 private:
  struct Share {
    Span items;
    uint64_t weight = 0;
  };

  std::vector<Share> shares_;
  uint64_t total_ = 0;
  size_t started_ = 0;
  size_t answered_ = 0;
  uint64_t weightAnswered_ = 0;
};

}  // namespace underlay
