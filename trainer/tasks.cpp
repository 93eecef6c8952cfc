#include "trainer/tasks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ranges>

namespace kgtrain {
namespace {

struct TaskEntry {
  const char* name;
  std::unique_ptr<Stage> (*make)(const StageSetup&);
};

constexpr std::array kTasks{
    TaskEntry{"graph", make_graph_stage},       TaskEntry{"corpus", make_corpus_stage},
    TaskEntry{"ground", make_ground_stage},     TaskEntry{"transe", make_transe_stage},
    TaskEntry{"pretrain", make_pretrain_stage}, TaskEntry{"finetune", make_finetune_stage},
    TaskEntry{"planner", make_planner_stage},   TaskEntry{"realizer", make_realizer_stage},
    TaskEntry{"context", make_context_stage},   TaskEntry{"multiple_choice", make_multiple_choice_stage},
};

}  // namespace

std::unique_ptr<Stage> make_stage(const std::string& task, const StageSetup& setup) {
  for (const TaskEntry& entry : kTasks) {
    if (task == entry.name) return entry.make(setup);
  }
  setup.config.reject("task", fmt::format("there is no task '{}'", task),
                      fmt::format("name the stage, or set its `task`, to one of {}",
                                  fmt::join(kTasks | std::views::transform(&TaskEntry::name), ", ")));
}

}  // namespace kgtrain
