#include "monitor/stragglers.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kgtrain {
namespace {

constexpr double kMostUnevenShare = 0.1;
// Above the 1.1 / 0.9 that uneven shares alone could show.
constexpr float kSlowRatio = 1.3F;
constexpr float kLeastDelaySeconds = 0.002F;
// Of a rank's last kWindow steps, how many must be slow to report it as a straggler, and how few to clear it.
constexpr std::size_t kWindow = 15;
constexpr int kSlowStepsToName = 12;
constexpr int kSlowStepsToClear = 3;

// The lower median, so that of two ranks the faster is the baseline.
float median(std::vector<float> values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

float pace_of(double busy_seconds, double share) {
  return std::abs(share - 1) <= kMostUnevenShare ? static_cast<float>(busy_seconds / share) : NAN;
}

std::vector<StragglerJudge::Change> StragglerJudge::judge(const std::vector<float>& paces) {
  std::vector<float> known = paces;
  std::erase_if(known, [](float pace) { return !(pace > 0); });
  if (known.size() < 2) return {};
  const float usual = median(known);

  std::vector<Change> changes;
  for (int index = 0; index < std::ssize(ranks_); ++index) {
    const float pace = paces[index];
    if (!(pace > 0)) continue;
    Rank& rank = ranks_[index];
    if (rank.ratios.size() == kWindow) rank.ratios.erase(rank.ratios.begin());
    rank.ratios.push_back(pace / usual);
    const bool slow = pace >= usual * kSlowRatio && pace - usual >= kLeastDelaySeconds;
    rank.slow_steps = (rank.slow_steps << 1 | (slow ? 1 : 0)) & ((1U << kWindow) - 1);
    const int count = std::popcount(rank.slow_steps);
    if (rank.named ? count <= kSlowStepsToClear : count >= kSlowStepsToName) {
      rank.named = !rank.named;
      changes.push_back({index, rank.named});
    }
  }
  return changes;
}

std::map<int, double> StragglerJudge::slowdowns() const {
  std::map<int, double> found;
  for (int index = 0; index < std::ssize(ranks_); ++index) {
    if (ranks_[index].named) found[index] = std::round(median(ranks_[index].ratios) * 100) / 100.0;
  }
  return found;
}

}  // namespace kgtrain
