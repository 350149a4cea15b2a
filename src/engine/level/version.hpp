#pragma once

namespace gentity {

/// Identifies the game's behaviour: the same inputs give the same hashes wherever this number is the same. Raise it
/// with any change of behaviour or of saved state, and run `tools/make-samples`. The samples' test fails until both are
/// done.
inline constexpr int simulation_version = 2;

}  // namespace gentity
