#include "text/rdf/distinct_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>

#include "base/log.h"

namespace kgtrain {

std::vector<std::size_t> keep_distinct(std::vector<std::string>& names, const NameRules& rules) {
  std::unordered_map<std::string, std::int64_t> last_numbers;  // Of every form that is taken.
  last_numbers.reserve(names.size());
  const auto take = [&](const std::string& name) {
    return last_numbers.try_emplace(rules.form(name), 1).second;
  };
  std::vector<std::size_t> repeats;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!take(names[index])) repeats.push_back(index);
  }
  for (const std::size_t index : repeats) {
    const std::string plain = names[index];
    const auto take_with = [&](const std::string& mark) {
      return take(names[index] = fmt::format("{} ({})", plain, mark));
    };
    const std::string mark = rules.mark ? rules.mark(index) : "";
    if (!mark.empty() && rules.form(mark) != rules.form(plain) && take_with(mark)) continue;
    std::int64_t& number = last_numbers.at(rules.form(plain));
    do {
      ++number;
    } while (!take_with(std::to_string(number)));
  }
  return repeats;
}

void report_marked(const std::filesystem::path& file, const std::vector<std::string>& marked) {
  constexpr std::size_t kShown = 5;
  if (marked.empty()) return;
  log_info(fmt::format("{}: names marked to keep them apart from one that agrees: {} ('{}'{})", file.string(),
                       marked.size(),
                       fmt::join(std::span(marked).first(std::min(kShown, marked.size())), "', '"),
                       marked.size() > kShown ? ", ..." : ""));
}

}  // namespace kgtrain
