#pragma once

#include <string>
#include <vector>

namespace kgtrain {

// The few of `known` that a user may have meant by `name`, nearest first.
std::vector<std::string> near_names(const std::string& name, const std::vector<std::string>& known);

// "did you mean 'a' or 'b'?", or `otherwise` if there are none.
std::string suggestion(const std::vector<std::string>& near, const std::string& otherwise);

}  // namespace kgtrain
