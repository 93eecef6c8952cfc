#include "text/name_merges.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "base/log.h"

namespace kgtrain {

void NameMerges::add(std::string_view form, std::string_view name) {
  names_[std::string(form)].emplace(name);
}

std::int64_t NameMerges::count() const {
  std::int64_t merged = 0;
  for (const auto& [form, names] : names_) merged += std::ssize(names) - 1;
  return merged;
}

std::string NameMerges::examples() const {
  constexpr std::size_t kShown = 5;
  std::vector<std::string> pairs;
  for (const auto& [form, names] : names_) {
    if (names.size() > 1 && pairs.size() < kShown)
      pairs.push_back(fmt::format("'{}' = '{}'", *names.begin(), *names.rbegin()));
  }
  return fmt::format("{}{}", fmt::join(pairs, ", "), count() > std::ssize(pairs) ? ", ..." : "");
}

void NameMerges::warn(const std::filesystem::path& file, std::string_view cause,
                      std::string_view remedy) const {
  if (count() == 0) return;
  log_warning(
      fmt::format("{}: names merged by {}: {} ({}); {}", file.string(), cause, count(), examples(), remedy));
}

}  // namespace kgtrain
