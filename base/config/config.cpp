#include "base/config/config.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/config/config_tree.h"
#include "base/edit_distance.h"

namespace kgtrain {
namespace {

using Kind = ConfigNode::Kind;

[[noreturn]] void reject_node(const ConfigNode& node, const std::string& cause, const std::string& remedy) {
  throw InputError({node.origin, fmt::format("{}: {}", node.dotted_key, cause), remedy});
}

// By the argument KEY=null.
bool taken_back(const ConfigNode& node) { return node.kind == Kind::kAbsent && node.origin.line == 0; }

ConfigNode& known_child(ConfigNode& parent, const std::string& key) {
  ConfigNode& node = *parent.child(key);
  node.known = true;
  node.key = key;  // It may have been written in another case.
  return node;
}

// The scalar under `key`, which takes `fallback` if nothing was written. Null if there is neither.
ConfigNode* scalar(ConfigNode& parent, const std::string& key, const std::optional<std::string>& fallback) {
  ConfigNode& node = known_child(parent, key);
  if (node.kind == Kind::kAbsent) {
    if (!fallback) return nullptr;
    node.kind = Kind::kScalar;
    node.values = {*fallback};
  }
  if (node.kind != Kind::kScalar)
    reject_node(node, "expected one value", "remove the list or the keys under it");
  return &node;
}

template <class Number>
Number parse_number(ConfigNode& node, Bounds bounds) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  std::string& text = node.values.front();
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const auto real = static_cast<double>(value);
  if (error == std::errc::result_out_of_range)
    reject_node(node, fmt::format("{} is out of range", text), "use a number with fewer digits");
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(real)) {
    reject_node(node, fmt::format("'{}' is not a {}", text, kWhole ? "whole number" : "number"),
                kWhole ? "write digits only, such as 2000" : "write it like 0.1 or 3e-5");
  }
  if (real < bounds.min || real > bounds.max) {
    reject_node(node, fmt::format("{} is out of range", text),
                real < bounds.min ? fmt::format("use at least {}", bounds.min)
                                  : fmt::format("use at most {}", bounds.max));
  }
  text = fmt::format("{}", value);  // So that 1e-3 and 0.001 compare equal between runs.
  return value;
}

void check_known(const ConfigNode& parent) {
  for (const auto& node : parent.children) {
    if (node->known) {
      check_known(*node);
      continue;
    }
    if (taken_back(*node) && node->in_file) continue;
    const ConfigNode* nearest = nullptr;
    for (const auto& other : parent.children) {
      if (other->known && (nearest == nullptr ||
                           edit_distance(node->key, other->key) < edit_distance(node->key, nearest->key))) {
        nearest = other.get();
      }
    }
    throw InputError({node->origin, fmt::format("unknown key '{}'", node->dotted_key),
                      nearest != nullptr ? fmt::format("the nearest known key is '{}'", nearest->dotted_key)
                                         : "remove it"});
  }
}

void collect_values(const ConfigNode& parent, const std::string& prefix,
                    std::map<std::string, std::string>& out) {
  for (const auto& node : parent.children) {
    if (!node->known) continue;
    if (node->kind == Kind::kScalar) out[prefix + node->key] = node->values.front();
    if (node->kind == Kind::kList)
      out[prefix + node->key] = fmt::format("[{}]", fmt::join(node->values, ", "));
    collect_values(*node, prefix + node->key + ".", out);
  }
}

}  // namespace

ConfigSection ConfigSection::load(const std::filesystem::path& file,
                                  const std::vector<std::string>& overrides) {
  return ConfigSection(read_config_tree(file, overrides));
}

std::int64_t ConfigSection::integer(const std::string& key, std::int64_t fallback, Bounds bounds) const {
  return parse_number<std::int64_t>(*scalar(*node_, key, std::to_string(fallback)), bounds);
}

double ConfigSection::number(const std::string& key, double fallback, Bounds bounds) const {
  return parse_number<double>(*scalar(*node_, key, fmt::format("{}", fallback)), bounds);
}

bool ConfigSection::flag(const std::string& key, bool fallback) const {
  ConfigNode& node = *scalar(*node_, key, fallback ? "true" : "false");
  std::string word = node.values.front();
  std::ranges::transform(word, word.begin(), [](unsigned char letter) { return std::tolower(letter); });
  const bool value = word == "true" || word == "yes" || word == "on";
  if (!value && word != "false" && word != "no" && word != "off") {
    reject_node(node, fmt::format("'{}' is not a truth value", node.values.front()), "use true or false");
  }
  node.values = {value ? "true" : "false"};
  return value;
}

std::string ConfigSection::text(const std::string& key, const std::string& fallback) const {
  return scalar(*node_, key, fallback)->values.front();
}

std::string ConfigSection::choice(const std::string& key, const std::vector<std::string>& options) const {
  std::string& value = scalar(*node_, key, options.front())->values.front();
  const auto found = std::ranges::find_if(
      options, [&](const std::string& option) { return ::strcasecmp(option.c_str(), value.c_str()) == 0; });
  if (found == options.end()) {
    reject(key, fmt::format("'{}' is not a choice", value),
           fmt::format("use one of {}", fmt::join(options, ", ")));
  }
  return value = *found;
}

std::vector<std::string> ConfigSection::texts(const std::string& key,
                                              const std::vector<std::string>& fallback) const {
  ConfigNode& node = known_child(*node_, key);
  if (node.kind == Kind::kMapping) reject_node(node, "expected a list", "write it like [a, b]");
  if (node.kind == Kind::kAbsent) node.values = fallback;
  node.kind = Kind::kList;
  return node.values;
}

std::optional<std::int64_t> ConfigSection::optional_integer(const std::string& key, Bounds bounds) const {
  ConfigNode* node = scalar(*node_, key, std::nullopt);
  return node != nullptr ? std::optional(parse_number<std::int64_t>(*node, bounds)) : std::nullopt;
}

std::optional<double> ConfigSection::optional_number(const std::string& key, Bounds bounds) const {
  ConfigNode* node = scalar(*node_, key, std::nullopt);
  return node != nullptr ? std::optional(parse_number<double>(*node, bounds)) : std::nullopt;
}

std::optional<std::string> ConfigSection::optional_text(const std::string& key) const {
  const ConfigNode* node = scalar(*node_, key, std::nullopt);
  return node != nullptr ? std::optional(node->values.front()) : std::nullopt;
}

std::optional<std::vector<std::string>> ConfigSection::optional_texts(const std::string& key) const {
  if (known_child(*node_, key).kind == Kind::kAbsent) return std::nullopt;
  return texts(key, {});
}

ConfigSection ConfigSection::section(const std::string& key) const {
  ConfigNode& node = known_child(*node_, key);
  if (node.kind == Kind::kScalar || node.kind == Kind::kList) {
    reject_node(node, "expected keys under it, not a value", "write it like {key: value}");
  }
  node.kind = Kind::kMapping;
  return ConfigSection(node_->child(key));
}

std::vector<std::string> ConfigSection::keys() const {
  std::vector<std::string> names;
  for (const auto& node : node_->children) {
    if (node->written && !taken_back(*node)) names.push_back(node->key);
  }
  return names;
}

void ConfigSection::reject(const std::string& key, const std::string& cause,
                           const std::string& remedy) const {
  reject_node(*node_->child(key), cause, remedy);
}

void ConfigSection::reject_unknown_keys() const { check_known(*node_); }

std::map<std::string, std::string> ConfigSection::resolved_values() const {
  std::map<std::string, std::string> values;
  collect_values(*node_, "", values);
  return values;
}

std::string ConfigSection::resolved_yaml() const { return write_config_tree(*node_); }

}  // namespace kgtrain
