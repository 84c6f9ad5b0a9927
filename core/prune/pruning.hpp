#pragma once

namespace underlay {

/// Which metadata may rule rows out.
struct Pruning {
  bool statistics = true;
  bool bloom = true;
  bool pageIndex = true;

  bool operator==(const Pruning&) const = default;
};

}  // namespace underlay
