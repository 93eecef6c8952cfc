#include "trainer/stages/p2/graph_splits.h"

#include "text/datasets/graph_input.h"

namespace kgtrain {

GraphSplits::GraphSplits(const StageSetup& setup) : options_(read_triple_options(setup.config, setup.data)) {
  const auto file = [&](const char* key) {
    return setup.config.optional_text(key) ? setup.data_file(key) : std::filesystem::path();
  };
  release_ = file("webnlg");
  train_ = file("train");
  dev_ = file("dev");
  if (release_.empty() && train_.empty())
    setup.config.reject("webnlg", "this key is required", "name a release, or your own file with `train`");
  if (!release_.empty() && !(train_.empty() && dev_.empty())) {
    setup.config.reject("webnlg", "a release has its own splits",
                        "set it to null, or leave out `train` and `dev`");
  }
}

std::vector<std::filesystem::path> GraphSplits::files() const {
  std::vector<std::filesystem::path> all{release_, train_, dev_, options_.labels};
  std::erase(all, std::filesystem::path());
  return all;
}

std::vector<GraphEntry> GraphSplits::read(const std::string& split) const {
  if (is_release()) return read_webnlg_split(release_, split, WebnlgTask::kGeneration, options_);
  if (split == "train") return read_graphs(train_, options_);
  return split == "dev" && !dev_.empty() ? read_graphs(dev_, options_) : std::vector<GraphEntry>();
}

void require_texts(const std::vector<GraphEntry>& graphs) {
  for (const GraphEntry& graph : graphs) {
    if (!graph.texts.empty()) continue;
    throw InputError(
        {graph.origin, "this entry has no text to learn",
         "give it a <lex> or a `text` (on each of its rows, if they have no `id`), or remove it"});
  }
}

}  // namespace kgtrain
