#include "text/metrics/metric_choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

bool names_metric(const std::string& name, const std::string& metric) {
  return name == metric || name == metric.substr(0, metric.find_first_of("-_+"));
}

}  // namespace

MetricChoice::MetricChoice(const std::vector<std::string>& names, const std::vector<std::string>& known)
    : is_explicit_(!names.empty()) {
  if (!is_explicit_) chosen_.insert(known.begin(), known.end());
  for (const std::string& given : names) {
    const std::string name = lower_case(trimmed(given));
    const auto is_named = [&](const std::string& metric) { return names_metric(name, metric); };
    if (std::ranges::none_of(known, is_named)) {
      throw InputError({.cause = fmt::format("--metrics: this task has no metric '{}'", given),
                        .remedy = fmt::format("choose among {}", fmt::join(known, ", "))});
    }
    std::ranges::copy_if(known, std::inserter(chosen_, chosen_.end()), is_named);
  }
}

bool MetricChoice::has(const std::string& metric) const {
  return std::ranges::any_of(chosen_,
                             [&](const std::string& chosen) { return names_metric(metric, chosen); });
}

}  // namespace kgtrain
