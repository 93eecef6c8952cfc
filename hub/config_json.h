#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>

#include "base/io/json_input.h"

namespace kgtrain {

// The config.json of a Transformers model. A missing or impossible value is an InputError that names its key.
class ConfigJson {
 public:
  explicit ConfigJson(const std::filesystem::path& model_folder)
      : path_(model_folder / "config.json"), json_(read_json_object(path_)) {}

  [[noreturn]] void reject(const std::string& cause,
                           const std::string& remedy = "use the config.json that Transformers writes") const {
    throw InputError({{path_}, cause, remedy});
  }

  bool has(const std::string& key) const { return json_.contains(key) && !json_[key].is_null(); }

  // A copy of the object under `key`, which is empty if there is none.
  ConfigJson section(const std::string& key) const {
    ConfigJson inner = *this;
    inner.json_ = get<nlohmann::json::object_t>(key, nlohmann::json::object_t());
    return inner;
  }

  template <class Value>
  Value get(const std::string& key, std::optional<Value> fallback = std::nullopt) const {
    if (!has(key)) {
      if (!fallback) reject(fmt::format("'{}' is missing", key));
      return *fallback;
    }
    try {
      return json_[key].get<Value>();
    } catch (const nlohmann::json::exception&) {
      reject(fmt::format("'{}' has the wrong kind of value, {}", key, json_[key].dump()));
    }
  }

  std::int64_t size(const std::string& key, std::optional<double> fallback = std::nullopt) const {
    constexpr int kLargest = 1 << 24;
    const auto value = get<double>(key, fallback);
    if (value < 1 || value > kLargest || value != std::floor(value))
      reject(fmt::format("'{}' is {}, which is not a whole number from 1 to {}", key, value, kLargest));
    return static_cast<std::int64_t>(value);
  }

  // `change` takes the place of the file's value, in json() too.
  double fraction(const std::string& key, double fallback, std::optional<double> change = std::nullopt) {
    const double value = change.value_or(get<double>(key, fallback));
    if (value < 0 || value >= 1)
      reject(fmt::format("'{}' is {}, which is not from 0 to below 1", key, value));
    return json_[key] = value;
  }

  nlohmann::json& json() { return json_; }

 private:
  std::filesystem::path path_;
  nlohmann::json json_;
};

}  // namespace kgtrain
