// config_probe CONFIG [KEY=VALUE...]: prints, as JSON, each key that was read and its value, or null.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/config/config_tree.h"
#include "cluster/job.h"
#include "pipeline/run_config.h"
#include "trainer/tasks.h"

namespace kgtrain {

// The product never lists keys that have no value, so a section keeps its tree private. An explicit
// instantiation may name a private member.
const ConfigNode& tree_of(const ConfigSection& section);
template <auto Member>
struct TreeOpener {
  friend const ConfigNode& tree_of(const ConfigSection& section) { return *(section.*Member); }
};
template struct TreeOpener<&ConfigSection::node_>;

namespace {

void collect(const ConfigNode& parent, nlohmann::json& keys) {
  for (const auto& node : parent.children) {
    if (!node->known) continue;
    if (node->kind == ConfigNode::Kind::kAbsent) keys[node->dotted_key] = nullptr;
    if (node->kind == ConfigNode::Kind::kScalar) keys[node->dotted_key] = node->values.front();
    if (node->kind == ConfigNode::Kind::kList)
      keys[node->dotted_key] = fmt::format("[{}]", fmt::join(node->values, ", "));
    collect(*node, keys);
  }
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  using namespace kgtrain;
  return run_alone([&] {
    nlohmann::json keys;
    collect(tree_of(load_run_config(argv[1], {argv + 2, argv + argc}, make_stage).root), keys);
    fmt::print("{}\n", keys.dump());
    return ExitCode::kDone;
  });
}
