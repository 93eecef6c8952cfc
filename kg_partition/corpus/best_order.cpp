#include "kg_partition/corpus/best_order.h"

#include <algorithm>
#include <tuple>

namespace kgtrain {
namespace {

constexpr std::size_t kBeam = 256;

struct Walk {
  std::uint64_t concepts = 0;  // A bit for each that it has taken.
  int choice = 0;
  std::int64_t score = 0;
  std::size_t before = 0;  // Its place among the walks that are one step shorter.
};

// `walks` are ordered by their concepts, and so is the result. Of walks that have the same concepts and end
// alike, only the best can win.
std::vector<Walk> extend(const OrderProblem& problem, const std::vector<Walk>& walks) {
  std::vector<Walk> longer;
  for (std::size_t first = 0, end = 0; first < walks.size(); first = end) {
    while (end < walks.size() && walks[end].concepts == walks[first].concepts) ++end;
    for (int choice = 0; choice < problem.boundary(); ++choice) {
      const std::uint64_t concepts = walks[first].concepts | std::uint64_t{1}
                                                                 << problem.concept_of_choice[choice];
      if (concepts == walks[first].concepts) continue;
      for (std::size_t before = first; before < end; ++before) {
        const Walk walk{concepts, choice, walks[before].score + problem.scores[walks[before].choice][choice],
                        before};
        if (before == first) longer.push_back(walk);
        if (walk.score > longer.back().score) longer.back() = walk;
      }
    }
  }
  if (longer.size() > kBeam) {
    std::ranges::stable_sort(longer, std::greater{}, &Walk::score);
    longer.resize(kBeam);
  }
  std::ranges::sort(longer, {}, [](const Walk& walk) { return std::pair(walk.concepts, walk.choice); });
  return longer;
}

}  // namespace

std::vector<int> best_order(const OrderProblem& problem) {
  std::vector<int> order(problem.concept_of_choice.back() + 1);
  std::vector<std::vector<Walk>> by_length{{Walk{.choice = problem.boundary()}}};
  while (by_length.size() <= order.size()) by_length.push_back(extend(problem, by_length.back()));
  const Walk* walk = &*std::ranges::max_element(by_length.back(), {}, [&](const Walk& whole) {
    return whole.score + problem.scores[whole.choice][problem.boundary()];
  });
  for (std::size_t place = order.size(); place-- > 0; walk = &by_length[place][walk->before])
    order[place] = walk->choice;
  return order;
}

}  // namespace kgtrain
