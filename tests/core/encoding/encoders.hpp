#pragma once

#include <bit>
#include <cmath>

#include "support/decoding.hpp"
#include "support/random.hpp"

// Writers that follow the specification a bit at a time, and share nothing with the decoders.
namespace underlay::testing {

using Numbers = std::vector<uint64_t>;

inline std::string littleEndian(uint64_t number, size_t width) {
  std::string out;
  for (size_t i = 0; i < width; ++i) out += static_cast<char>(number >> (8 * i));
  return out;
}

inline Values fixedValues(const Numbers& numbers, size_t width) {
  Values values;
  for (const uint64_t number : numbers) values.push_back(littleEndian(number, width));
  return values;
}

struct Writer {
  ByteString bytes;

  Writer& raw(std::string_view text) {
    bytes.insert(bytes.end(), text.begin(), text.end());
    return *this;
  }
  Writer& fixed(uint64_t number, size_t width) { return raw(littleEndian(number, width)); }
  Writer& varint(uint64_t number) {
    for (; number >= 0x80; number >>= 7) fixed(number | 0x80, 1);
    return fixed(number, 1);
  }
  Writer& zigzag(int64_t number) {
    return varint(number < 0 ? ~static_cast<uint64_t>(number) * 2 + 1 : static_cast<uint64_t>(number) * 2);
  }
  Writer& prefixed(const ByteString& body) { return fixed(body.size(), 4).raw(asText(body)); }
  Writer& packed(const Numbers& items, unsigned bits, bool highestFirst = false) {
    size_t at = 0;
    for (const uint64_t item : items) {
      for (unsigned bit = 0; bit < bits; ++bit, ++at) {
        if (at % 8 == 0) bytes.push_back(0);
        const uint64_t one = item >> (highestFirst ? bits - 1 - bit : bit) & 1;
        bytes.back() |= one << (highestFirst ? 7 - at % 8 : at % 8);
      }
    }
    return *this;
  }

  /// Chooses between repeating and packing at random, and pads with noise.
  Writer& runs(const Numbers& items, unsigned bits, Random& random) {
    for (size_t at = 0; at < items.size();) {
      if (random.below(2) == 0) {
        size_t end = at;
        while (end < items.size() && items[end] == items[at]) ++end;
        varint((end - at) * 2).fixed(items[at], (bits + 7) / 8);
        at = end;
      } else {
        Numbers group(size_t{8} * (1 + random.below(1 + random.below(80))));
        for (uint64_t& item : group) item = at < items.size() ? items[at++] : random.bits(bits);
        varint(group.size() / 8 * 2 + 1).packed(group, bits);
      }
    }
    return *this;
  }

  /// Integers of `typeBits`, with noise wherever the specification tells readers to accept it.
  Writer& deltas(const Numbers& items, unsigned typeBits, Random& random) {
    const unsigned spare = 64 - typeBits;
    const auto signedOf = [&](uint64_t item) { return static_cast<int64_t>(item << spare) >> spare; };
    const size_t blockSize = size_t{128} << random.below(4);
    const size_t miniblocks = size_t{1} << random.below(3);
    varint(blockSize).varint(miniblocks).varint(items.size()).zigzag(items.empty() ? 0 : signedOf(items[0]));
    for (size_t first = 1; first < items.size(); first += blockSize) {
      std::vector<int64_t> steps;
      for (size_t i = first; i < std::min(items.size(), first + blockSize); ++i) {
        steps.push_back(signedOf(items[i] - items[i - 1]));
      }
      const int64_t least = std::ranges::min(steps);
      zigzag(least);
      Writer body;
      for (size_t from = 0; from < blockSize; from += blockSize / miniblocks) {
        Numbers above;
        for (size_t i = from; i < std::min(steps.size(), from + blockSize / miniblocks); ++i) {
          above.push_back(static_cast<uint64_t>(steps[i]) - static_cast<uint64_t>(least));
        }
        const auto bits =
            static_cast<unsigned>(above.empty() ? random.bits(8) : std::bit_width(std::ranges::max(above)));
        fixed(bits, 1);
        while (!above.empty() && above.size() < blockSize / miniblocks) above.push_back(random.bits(bits));
        body.packed(above, bits);
      }
      raw(asText(body.bytes));
    }
    return *this;
  }

  Writer& plain(const Values& values, bool withLengths) {
    for (const std::string& value : values) fixed(value.size(), withLengths ? 4 : 0).raw(value);
    return *this;
  }

  Writer& deltaLengths(const Values& values, Random& random) {
    Numbers lengths;
    for (const std::string& value : values) lengths.push_back(value.size());
    return deltas(lengths, 32, random).plain(values, false);
  }

  Writer& deltaArrays(const Values& values, Random& random, std::string previous = "") {
    Numbers prefixes;
    Values suffixes;
    for (const std::string& value : values) {
      prefixes.push_back(std::ranges::mismatch(value, previous).in1 - value.begin());
      suffixes.push_back(value.substr(prefixes.back()));
      previous = value;
    }
    return deltas(prefixes, 32, random).deltaLengths(suffixes, random);
  }

  Writer& streams(const Values& values, size_t width) {
    for (size_t stream = 0; stream < width; ++stream) {
      for (const std::string& value : values) raw(value.substr(stream, 1));
    }
    return *this;
  }

  template <class Real>
  Writer& alp(const std::vector<Real>& values, Random& random) {
    const unsigned log = 3 + random.below(8);
    const size_t size = size_t{1} << log;
    const size_t vectors = (values.size() + size - 1) / size;
    fixed(0, 2).fixed(log, 1).fixed(values.size(), 4);
    Writer body;
    for (size_t first = 0; first < values.size(); first += size) {
      fixed(vectors * 4 + body.bytes.size(), 4);
      body.alpVector(std::span(values).subspan(first, std::min(size, values.size() - first)), random);
    }
    return raw(asText(body.bytes));
  }

  template <class Real>
  void alpVector(std::span<const Real> values, Random& random) {
    const auto tenTo = [](int power) {
      const std::string literal = "1e" + std::to_string(power);
      return sizeof(Real) == 4 ? std::stof(literal) : static_cast<Real>(std::stod(literal));
    };
    const auto exponent = static_cast<int>(random.below(sizeof(Real) == 4 ? 11 : 19));
    const int factor = std::max(0, exponent - static_cast<int>(random.below(5)));
    std::vector<int64_t> integers;
    Writer positions;
    Writer exceptions;
    for (const Real value : values) {
      const Real scaled = value * tenTo(exponent) * tenTo(-factor);
      const int64_t integer = std::abs(scaled) < (sizeof(Real) == 4 ? 2e9 : 9e18) ? std::llround(scaled) : 0;
      const Real back = static_cast<Real>(integer) * tenTo(factor) * tenTo(-exponent);
      if (bytesOf(back) != bytesOf(value)) {
        positions.fixed(integers.size(), 2);
        exceptions.raw(bytesOf(value));
      }
      integers.push_back(integer);
    }
    const auto frame = static_cast<uint64_t>(std::ranges::min(integers));
    Numbers above;
    for (const int64_t integer : integers) above.push_back(static_cast<uint64_t>(integer) - frame);
    const auto bits = static_cast<unsigned>(std::bit_width(std::ranges::max(above)));
    fixed(exponent, 1).fixed(factor, 1).fixed(positions.bytes.size() / 2, 2).fixed(frame, sizeof(Real)).fixed(bits, 1);
    packed(above, bits).raw(asText(positions.bytes)).raw(asText(exceptions.bytes));
  }

  template <class Real>
  static std::string bytesOf(Real value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
  }
};

}  // namespace underlay::testing
