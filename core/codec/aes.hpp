#pragma once

#include <optional>
#include <vector>

#include "bytes/span.hpp"

namespace underlay {

inline constexpr size_t kNonceBytes = 12;
inline constexpr size_t kTagBytes = 16;

// Keys have 16, 24 or 32 bytes.

/// The plaintext, or nothing when the tag does not match: unauthenticated bytes never leave this function.
std::optional<std::vector<uint8_t>> gcmDecrypt(Bytes key, Bytes nonce, Bytes aad, Bytes ciphertext, Bytes tag);
/// Whether encrypting `plaintext` gives `tag`.
bool gcmSigns(Bytes key, Bytes nonce, Bytes aad, Bytes plaintext, Bytes tag);
/// The counter follows the nonce and starts at 1.
std::vector<uint8_t> ctrDecrypt(Bytes key, Bytes nonce, Bytes ciphertext);

}  // namespace underlay
