#include "base/config/config_tree.h"

#include <fmt/format.h>
#include <strings.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/config/odd_spaces.h"
#include "base/io/text_input.h"

namespace kgtrain {
namespace {

// An alias can make a mapping contain itself, or many copies of another.
constexpr int kMaxDepth = 16;
constexpr int kMaxKeys = 10'000;
constexpr int kMaxDocuments = 100;

struct DocumentStarts : YAML::EventHandler {
  using Mark = YAML::Mark;
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(const Mark& mark) override { last = mark; }
  void OnDocumentEnd() override {}
  void OnNull(const Mark&, YAML::anchor_t) override {}
  void OnAlias(const Mark&, YAML::anchor_t) override {}
  void OnScalar(const Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnMapEnd() override {}

  Mark last;
};

// A plain value may have one within it, as a file's name may.
void check_spaces(const YAML::Node& scalar, const std::filesystem::path& file) {
  if (scalar.Tag() == "?" && has_odd_space_as_syntax(scalar.Scalar()))
    reject_odd_spaces(scalar.Scalar(), {file, scalar.Mark().line + 1});
}

// An odd space makes the parser fail on its own line or a later one, so the nearest is to blame.
void blame_odd_spaces(const std::string& text, const Location& failure) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::ssize(lines) < failure.line && std::getline(stream, line);)
    lines.push_back(line.substr(0, line.find_first_of("#'\"")));
  for (std::int64_t number = std::ssize(lines); number > 0; --number) {
    const std::string& line = lines[number - 1];
    if (has_odd_space_as_syntax(line)) reject_odd_spaces(line, {failure.file, number});
  }
}

// Lays `yaml` over `node`: mappings merge, anything else replaces. Returns the number of keys.
int merge(ConfigNode& node, const YAML::Node& yaml, bool from_file, int depth = 0) {
  const auto reject = [&](const Location& where, const std::string& cause, const std::string& remedy) {
    throw InputError({where, cause, remedy});
  };
  if (depth > kMaxDepth) {
    reject(node.origin, fmt::format("keys are nested more than {} deep", kMaxDepth), "check the aliases");
  }
  int keys = 0;
  node.written = true;
  node.in_file = node.in_file || from_file;
  node.values.clear();
  if (!yaml.IsMap()) node.children.clear();
  if (yaml.IsScalar()) {
    node.kind = ConfigNode::Kind::kScalar;
    if (from_file) check_spaces(yaml, node.origin.file);
    node.values = {yaml.Scalar()};
  } else if (yaml.IsSequence()) {
    node.kind = ConfigNode::Kind::kList;
    for (const YAML::Node& item : yaml) {
      if (!item.IsScalar()) {
        reject(node.origin,
               fmt::format("the list '{}' has an item that is not a plain value", node.dotted_key),
               "quote the item");
      }
      if (from_file) check_spaces(item, node.origin.file);
      node.values.push_back(item.Scalar());
    }
  } else if (yaml.IsMap()) {
    node.kind = ConfigNode::Kind::kMapping;
    std::set<std::string> seen;
    for (const auto& entry : yaml) {
      const Location where{node.origin.file, from_file ? entry.first.Mark().line + 1 : 0};
      reject_odd_spaces(entry.first.Scalar(), where);
      ConfigNode& child = *node.child(entry.first.Scalar());
      if (!seen.insert(child.key).second) {
        reject(where, fmt::format("the key '{}' is given twice", child.dotted_key), "keep one");
      }
      child.origin = where;
      keys += 1 + merge(child, entry.second, from_file, depth + 1);
      if (keys > kMaxKeys)
        reject(where, fmt::format("there are more than {} keys", kMaxKeys), "check the aliases");
    }
  } else {
    node.kind = ConfigNode::Kind::kAbsent;
  }
  return keys;
}

// At a stray comma yaml-cpp finds empty documents for ever, and LoadAll keeps them until memory runs out.
void require_an_end(const std::string& text) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  DocumentStarts starts;
  for (int documents = 0; parser.HandleNextDocument(starts); ++documents) {
    if (documents == kMaxDocuments) throw YAML::ParserException(starts.last, "this starts no key");
  }
}

void apply_override(ConfigNode& root, const std::string& argument) {
  const Location where{"argument " + argument};
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw InputError({where, "expected KEY=VALUE", "write it like stages.pretrain.steps=100"});
  }
  ConfigNode* node = &root;
  std::istringstream parts(argument.substr(0, equals));
  for (std::string part; std::getline(parts, part, '.');) {
    node->kind = ConfigNode::Kind::kMapping;
    node = node->child(part).get();
    if (!node->written) node->origin = where;
    node->written = true;
  }
  node->origin = where;
  // Only lists, mappings and null are parsed: a path with `#` or `: ` in it stays as it was typed.
  const std::string value = argument.substr(equals + 1);
  try {
    const bool structured = value.starts_with('[') || value.starts_with('{') || value == "null";
    merge(*node, structured ? YAML::Load(value) : YAML::Node(value), false);
  } catch (const YAML::Exception& error) {
    throw InputError({where, "the value is not valid YAML: " + error.msg, "check its brackets and quotes"});
  }
}

void emit_value(YAML::Emitter& out, const std::string& value) {
  if (has_odd_space_as_syntax(value)) out << YAML::DoubleQuoted;
  out << value;
}

void emit(YAML::Emitter& out, const ConfigNode& node) {
  if (node.kind == ConfigNode::Kind::kScalar) {
    emit_value(out, node.values.front());
  } else if (node.kind == ConfigNode::Kind::kList) {
    out << YAML::Flow << YAML::BeginSeq;
    for (const std::string& value : node.values) emit_value(out, value);
    out << YAML::EndSeq;
  } else {
    out << YAML::BeginMap;
    for (const auto& child : node.children) {
      if (!child->known || child->kind == ConfigNode::Kind::kAbsent) continue;
      out << YAML::Key << child->key << YAML::Value;
      emit(out, *child);
    }
    out << YAML::EndMap;
  }
}

}  // namespace

const std::shared_ptr<ConfigNode>& ConfigNode::child(const std::string& name) {
  const auto found = std::ranges::find_if(
      children, [&](const auto& node) { return ::strcasecmp(node->key.c_str(), name.c_str()) == 0; });
  if (found != children.end()) return *found;
  return children.emplace_back(std::make_shared<ConfigNode>(ConfigNode{
      .key = name, .dotted_key = dotted_key.empty() ? name : dotted_key + "." + name, .origin = origin}));
}

std::shared_ptr<ConfigNode> read_config_tree(const std::filesystem::path& file,
                                             const std::vector<std::string>& overrides) {
  auto root = std::make_shared<ConfigNode>(ConfigNode{.origin = {file}});
  const std::string text = read_text(file);
  try {
    require_an_end(text);
    std::vector<YAML::Node> documents = YAML::LoadAll(text);
    while (!documents.empty() && documents.back().IsNull()) documents.pop_back();  // After a last `---`.
    if (documents.size() != 1 || !documents.front().IsMap()) {
      blame_odd_spaces(text, {file, std::ssize(text)});
      throw InputError({{file}, "a configuration is one YAML mapping", "start from a file in configs/"});
    }
    merge(*root, documents.front(), true);
  } catch (const YAML::DeepRecursion&) {
    throw InputError(
        {{file}, fmt::format("values are nested more than {} deep", kMaxDepth), "check the brackets"});
  } catch (const YAML::Exception& error) {
    blame_odd_spaces(text, {file, error.mark.line + 1});
    throw InputError({{file, error.mark.line + 1},
                      "not valid YAML: " + error.msg,
                      "check the indentation (spaces, not tabs), brackets and quotes"});
  }
  for (const std::string& argument : overrides) apply_override(*root, argument);
  return root;
}

std::string write_config_tree(const ConfigNode& node) {
  YAML::Emitter out;
  emit(out, node);
  return std::string(out.c_str()) + "\n";
}

}  // namespace kgtrain
