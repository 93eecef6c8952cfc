#include "kernels/cpu/best_tokens.h"

#include <cmath>

#include "kernels/cpu/loops.h"
#include "kernels/ops/cross_entropy_rule.h"

namespace kgtrain::cpu {
namespace {

// Logits are scanned in chunks of this length. A vectorised maximum rules out most chunks at once.
constexpr Index kRun = 256;

void select_in_row(float* best, std::int64_t* tokens, Index count, const float* logits, Index width) {
  std::fill_n(best, count, -std::numeric_limits<float>::infinity());
  std::fill_n(tokens, count, 0);
  for (Index first = 0; first < width; first += kRun) {
    const Index end = std::min(width, first + kRun);
    if (maximum(logits + first, end - first) <= best[count - 1]) continue;
    for (Index token = first; token < end; ++token) {
      if (logits[token] <= best[count - 1]) continue;
      Index place = count - 1;
      for (; place > 0 && best[place - 1] < logits[token]; --place) {
        best[place] = best[place - 1];
        tokens[place] = tokens[place - 1];
      }
      best[place] = logits[token];
      tokens[place] = token;
    }
  }
  const float top = best[0];
  double total = 0;
  for (Index first = 0; first < width; first += kRun)
    total += sum_of(std::min(kRun, width - first),
                    [=](Index i) { return unnormalised_probability(logits[first + i] - top); });
  for (Index place = 0; place < count; ++place)
    best[place] = best[place] - top - static_cast<float>(std::log(total));
}

}  // namespace

void best_tokens(float* log_probabilities, std::int64_t* tokens, std::int64_t count, const Rows& logits) {
  for_each_range(logits.count, 1, [&](Index row, Index /*end*/, auto /*lanes*/) {
    select_in_row(log_probabilities + row * count, tokens + row * count, count,
                  static_cast<const float*>(logits.data) + row * logits.stride, logits.width);
  });
}

}  // namespace kgtrain::cpu
