#pragma once

#include <set>
#include <string>
#include <vector>

namespace kgtrain {

// The metrics that `--metrics` asks for.
class MetricChoice {
 public:
  // A name is one of `known`, in any case, or its first word: `rouge` is `rouge-2` and `rouge-l`. Any other
  // is an InputError. No names choose all.
  MetricChoice(const std::vector<std::string>& names, const std::vector<std::string>& known);

  // Whether `metric`, or any of which it is the first word, is to be computed.
  bool has(const std::string& metric) const;
  // Whether the user asked for it by name, so that it cannot be left out.
  bool demands(const std::string& metric) const { return is_explicit_ && has(metric); }

 private:
  bool is_explicit_;
  std::set<std::string> chosen_;
};

}  // namespace kgtrain
