#include "text/near_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <set>

#include "base/edit_distance.h"
#include "text/triples/canonical.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// Without case, accents and punctuation.
std::string loose_name(const std::string& name) {
  const std::string folded = lower_case(is_ascii(name) ? name : transliterated(name));
  return fmt::to_string(fmt::join(letter_runs(folded), " "));
}

}  // namespace

std::vector<std::string> near_names(const std::string& name, const std::vector<std::string>& known) {
  constexpr std::size_t kMostSuggested = 5;
  const std::string wanted = loose_name(name);
  const std::int64_t most_edits = 1 + std::ssize(wanted) / 4;
  std::set<std::pair<std::int64_t, std::string>> nearest;
  for (const std::string& candidate : known) {
    const std::string loose = loose_name(candidate);
    const std::int64_t longer_by = std::ssize(loose) - std::ssize(wanted);
    if (!wanted.empty() && (" " + loose).find(" " + wanted) != std::string::npos) {
      nearest.emplace(longer_by, candidate);
    } else if (std::abs(longer_by) <= most_edits) {
      if (const int edits = edit_distance(wanted, loose); edits <= most_edits)
        nearest.emplace(edits, candidate);
    }
    if (nearest.size() > kMostSuggested) nearest.erase(std::prev(nearest.end()));
  }
  std::vector<std::string> names;
  names.reserve(nearest.size());
  for (const auto& [edits, candidate] : nearest) names.push_back(candidate);
  return names;
}

std::string suggestion(const std::vector<std::string>& near, const std::string& otherwise) {
  return near.empty() ? otherwise : fmt::format("did you mean '{}'?", fmt::join(near, "' or '"));
}

}  // namespace kgtrain
