#include "pipeline/slurm_settings.h"

#include <fmt/format.h>

namespace kgtrain {

SlurmSettings read_slurm_settings(const ConfigSection& section) {
  const auto text = [&](const char* key) { return section.optional_text(key).value_or(""); };
  const SlurmSettings defaults;
  SlurmSettings settings{
      .job_name = text("job_name"),
      .partition = text("partition"),
      .account = text("account"),
      .qos = text("qos"),
      .memory = text("memory"),
      .ranks_per_node = section.optional_integer("ranks_per_node", {.min = 1, .max = 65535}).value_or(0),
      .cpus_per_rank = section.optional_integer("cpus_per_rank", {.min = 1, .max = 65535}).value_or(0),
      .launcher = section.choice("launcher", {"mpirun", "srun"}),
      .save_margin_s = section.integer("save_margin_s", defaults.save_margin_s, {.min = 1, .max = 65535}),
      .max_failures = section.integer("max_failures", defaults.max_failures, {.min = 0}),
      .options = section.texts("options", {}),
      .setup = section.texts("setup", {}),
      .container = section.texts("container", {})};
  if (settings.container.size() == 1 && settings.container.front().find(' ') != std::string::npos) {
    section.reject("container", "this is a list of words, not a line for the shell",
                   "write it like [apptainer, exec, --nv, image.sif]");
  }
  for (const std::string& option : settings.options) {
    if (option.starts_with("--")) continue;
    section.reject("options", fmt::format("'{}' is not a long option of sbatch", option),
                   "write it like --constraint=a100");
  }
  return settings;
}

}  // namespace kgtrain
