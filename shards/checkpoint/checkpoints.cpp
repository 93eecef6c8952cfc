#include "shards/checkpoint/checkpoints.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/files.h"

namespace kgtrain {

namespace fs = std::filesystem;

fs::path chosen_checkpoint(const fs::path& source) {
  if (!fs::exists(source))
    throw InputError({{source}, "there is no such stage or checkpoint", "check the path"});
  if (!fs::is_directory(source)) return source;
  if (fs::exists(result_path(source))) {
    const nlohmann::json result = read_result(source);
    if (result.contains("checkpoint") && result["checkpoint"].is_string()) {
      fs::path chosen = source / result["checkpoint"].get<std::string>();
      if (fs::exists(chosen)) return chosen;
      throw InputError(
          {{chosen}, "the stage's result names this file, but it is missing", redo_remedy(source)});
    }
  }
  const std::vector<std::int64_t> steps = checkpoint_steps(source);
  if (steps.empty()) {
    throw InputError({{source},
                      "there is no checkpoint in this folder",
                      "name the folder of a stage that trains, such as runs/demo/realizer"});
  }
  return checkpoint_path(source, steps.front());
}

nlohmann::json read_result(const fs::path& stage) {
  nlohmann::json result = nlohmann::json::parse(read_file(result_path(stage)), nullptr, false);
  if (result.is_object()) return result;
  throw InputError(
      {{result_path(stage)},
       "the file is cut short or damaged",
       "delete it and repeat the run, which then completes the stage again; or " + redo_remedy(stage)});
}

std::string redo_remedy(const fs::path& stage) {
  return fmt::format("put it back from a copy, or repeat the run with --redo {}",
                     fs::weakly_canonical(stage / ".").filename().string());
}

fs::path result_path(const fs::path& stage) { return stage / "result.json"; }

fs::path checkpoint_folder(const fs::path& stage) { return stage / "checkpoints"; }

fs::path checkpoint_path(const fs::path& stage, std::int64_t step) {
  return checkpoint_folder(stage) / fmt::format("step-{:08}.h5", step);
}

std::vector<std::int64_t> checkpoint_steps(const fs::path& stage, const char* suffix) {
  std::vector<std::int64_t> steps;
  if (!fs::is_directory(checkpoint_folder(stage))) return steps;
  for (const fs::directory_entry& entry : fs::directory_iterator(checkpoint_folder(stage))) {
    const std::string name = entry.path().filename();
    std::int64_t step = 0;
    std::from_chars(name.data() + name.find('-') + 1, name.data() + name.size(), step);
    if (name == checkpoint_path(stage, step).filename().string() + suffix) steps.push_back(step);
  }
  std::ranges::sort(steps, std::greater());
  return steps;
}

}  // namespace kgtrain
