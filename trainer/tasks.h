#pragma once

#include <memory>
#include <string>

#include "trainer/stage.h"

namespace kgtrain {

// An unknown task is an InputError that lists the known ones.
std::unique_ptr<Stage> make_stage(const std::string& task, const StageSetup& setup);

// Each task is in the file of its name: NAME_stage.cpp.
std::unique_ptr<Stage> make_graph_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_corpus_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_ground_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_transe_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_pretrain_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_finetune_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_planner_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_realizer_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_context_stage(const StageSetup& setup);
std::unique_ptr<Stage> make_multiple_choice_stage(const StageSetup& setup);

// The `pretrain` task under its other objective.
std::unique_ptr<Stage> make_sentence_pretraining(const StageSetup& setup);

}  // namespace kgtrain
