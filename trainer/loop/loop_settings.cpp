#include "trainer/loop/loop_settings.h"

namespace kgtrain {

LoopSettings read_loop_settings(const ConfigSection& root) {
  LoopSettings settings;
  settings.log_every = root.integer("log_every", settings.log_every, {.min = 1});
  settings.max_non_finite_steps =
      root.integer("max_non_finite_steps", settings.max_non_finite_steps, {.min = 1});

  const ConfigSection saving = root.section("checkpoint");
  CheckpointSettings& checkpoint = settings.checkpoint;
  checkpoint.enabled = saving.flag("enabled", checkpoint.enabled);
  checkpoint.every_steps = saving.integer("every_steps", checkpoint.every_steps, {.min = 0});
  checkpoint.every_minutes = saving.number("every_minutes", checkpoint.every_minutes, {.min = 0});
  checkpoint.keep = saving.integer("keep", checkpoint.keep, {.min = 1, .max = 1e9});
  if (saving.text("background", "auto") != "auto") checkpoint.background = saving.flag("background", false);

  const ConfigSection tracing = root.section("trace");
  settings.trace.from_step = tracing.integer("from_step", settings.trace.from_step, {.min = 0});
  settings.trace.steps = tracing.integer("steps", settings.trace.steps, {.min = 1});
  return settings;
}

}  // namespace kgtrain
