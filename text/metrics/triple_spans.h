#pragma once

#include <array>
#include <string>

// The WebNLG 2020 challenge's comparison of two triples, as labelled spans of words. Its quirks are kept, so
// that scores can stand beside the published ones.
namespace kgtrain {

inline constexpr std::array kMatchKinds{"exact", "partial", "strict", "type"};

struct SpanScore {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
};
using SpanScores = std::array<SpanScore, kMatchKinds.size()>;

// Each is written "s | p | o". One that has not three fields scores as an empty one does: 0.
SpanScores compare_triples(const std::string& candidate, const std::string& reference);

}  // namespace kgtrain
