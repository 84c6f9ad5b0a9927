#pragma once

#include "analysis/advise/read_model.hpp"
#include "simulate/presets.hpp"

namespace underlay::advise {

/// A layout that was tried, written as small as the writer can.
struct Candidate {
  Features features;
  Rewrite rewrite;
  SimulatedRead read;
};

/// The engine that a query is for.
struct Reader {
  Preset preset;
  /// Unless the user named one, the plan relies on row-group statistics alone, which every engine uses.
  bool isNamed = false;
  /// Its read depends on which row groups hold a match, and the sample was too small to tell.
  bool assumesMatches = false;
};

/// The one plan that all the advice adds up to.
struct Decision {
  /// The first changes the layout least.
  std::vector<Candidate> candidates;
  Candidate chosen;
  /// The smallest file that any trial of the present order gave.
  uint64_t smallestBytes = 0;
  bool changesStorage = false;
};

Decision decide(const Review& review, const Study& study, const Query& query, const Reader& reader);

/// Advice on the codec and the encodings that the plan changes.
void adviseOnStorage(Review& review, const Study& study, const Decision& decision);
/// Advice on the order, row groups, indexes and filters that it changes. `present` is the read of the file as it is.
void adviseOnLayout(Review& review, const Study& study, Decision& decision, const PruningState& pruning,
                    const Reader& reader, const Plan& present);
/// "pyarrow 25 (model), 20 ms a request, 100 MB/s"
std::string modelName(const Reader& reader);

}  // namespace underlay::advise
