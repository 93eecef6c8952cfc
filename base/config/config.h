#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace kgtrain {

struct ConfigNode;

// Inclusive limits of a number.
struct Bounds {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

// A mapping within a configuration, and a handle: copies share it. Reading a key makes it a known key and
// records the value used. A value of the wrong kind is an InputError with its file and line.
// A key set to `null` counts as absent, so that an override can take back what the file says.
class ConfigSection {
 public:
  // `overrides` are dotted KEY=VALUE arguments, whose values are YAML.
  static ConfigSection load(const std::filesystem::path& file,
                            const std::vector<std::string>& overrides = {});

  std::int64_t integer(const std::string& key, std::int64_t fallback, Bounds bounds = {}) const;
  double number(const std::string& key, double fallback, Bounds bounds = {}) const;
  bool flag(const std::string& key, bool fallback) const;
  std::string text(const std::string& key, const std::string& fallback) const;
  // One of `options`; the first is the default.
  std::string choice(const std::string& key, const std::vector<std::string>& options) const;
  // A list; a lone value is a list of one.
  std::vector<std::string> texts(const std::string& key, const std::vector<std::string>& fallback) const;

  std::optional<std::int64_t> optional_integer(const std::string& key, Bounds bounds = {}) const;
  std::optional<double> optional_number(const std::string& key, Bounds bounds = {}) const;
  std::optional<std::string> optional_text(const std::string& key) const;
  std::optional<std::vector<std::string>> optional_texts(const std::string& key) const;

  // The mapping under `key`, empty if there is none.
  ConfigSection section(const std::string& key) const;
  // The keys that were written here, in their order.
  std::vector<std::string> keys() const;

  // Throws an InputError that points at `key`.
  [[noreturn]] void reject(const std::string& key, const std::string& cause, const std::string& remedy) const;
  // Call once everything has been read: throws for the first key that nothing asked for.
  void reject_unknown_keys() const;

  // The values used so far, defaults included, by dotted key relative to this section.
  std::map<std::string, std::string> resolved_values() const;
  // The same as YAML, which loads back to the same values.
  std::string resolved_yaml() const;

 private:
  explicit ConfigSection(std::shared_ptr<ConfigNode> node) : node_(std::move(node)) {}

  std::shared_ptr<ConfigNode> node_;
};

}  // namespace kgtrain
