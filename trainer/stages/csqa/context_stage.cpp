#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "inference/csqa/question_concepts.h"
#include "inference/generator.h"
#include "shards/checkpoint/checkpoints.h"
#include "text/lines.h"
#include "text/unicode.h"
#include "trainer/loop/resumable_work.h"
#include "trainer/stages/csqa/context_files.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

void write_lines(const fs::path& file, std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  replace_file(file, text);
}

// Writes a sentence for each concept set to its split's file.
class ContextSentences final : public ResumableWork {
 public:
  struct Sets {
    std::vector<ConceptSet> all;  // Train's, and then dev's.
    std::int64_t in_train = 0;
  };

  ContextSentences(Group& world, Generator& generator, GenerationRequest request, const Sets& sets,
                   fs::path folder)
      : world_(world),
        generator_(generator),
        request_(std::move(request)),
        sets_(sets),
        folder_(std::move(folder)) {}

  std::int64_t complete(std::int64_t first, std::int64_t end) override {
    std::int64_t tokens = 0;
    const std::vector<ConceptSet> share(sets_.all.begin() + first, sets_.all.begin() + end);
    for (const Generation& generation : generator_.generate(share, request_)) {
      const GeneratedText& best = generation.candidates.front();
      // As read_lines will give it back.
      if (world_.rank() == 0) sentences_.push_back(composed(trimmed(best.text)));
      tokens += std::ssize(best.found.tokens);
    }
    if (world_.rank() != 0) return tokens;
    const std::span<const std::string> all(sentences_);
    if (first < sets_.in_train)
      write_lines(context_file(folder_, "train"), all.first(std::min(end, sets_.in_train)));
    if (end > sets_.in_train) write_lines(context_file(folder_, "dev"), all.subspan(sets_.in_train));
    return tokens;
  }

  std::int64_t recover(std::int64_t count) override {
    if (world_.rank() == 0) {
      sentences_.clear();
      read_back("train", std::min(count, sets_.in_train));
      if (std::ssize(sentences_) == sets_.in_train) read_back("dev", count);
    }
    const std::int64_t found = world_.max(std::ssize(sentences_));
    if (found < count) {
      log_warning(fmt::format("{}: {} sentences are missing from its files, and will be written again",
                              folder_.string(), count - found));
    }
    return found;
  }

 private:
  // Adds the split's sentences, until there are `most` in all.
  void read_back(const char* split, std::int64_t most) {
    const fs::path file = context_file(folder_, split);
    if (!fs::exists(file)) return;
    for (std::string& line : read_lines(file)) {
      if (std::ssize(sentences_) < most) sentences_.push_back(std::move(line));
    }
  }

  Group& world_;
  Generator& generator_;
  GenerationRequest request_;
  const Sets& sets_;
  fs::path folder_;
  std::vector<std::string> sentences_;  // Rank 0's.
};

// Writes a sentence from the concepts of each question and choice.
class ContextStage final : public Stage {
 public:
  explicit ContextStage(const StageSetup& setup)
      : setup_(setup),
        train_(setup.data_file("train")),
        dev_(setup.data_file("dev")),
        lexicon_(setup.data_file("lexicon")),
        earlier_generator_(setup.config.optional_text("generator") ? fs::path()
                                                                   : setup.find_earlier("finetune")),
        generator_(earlier_generator_.empty()
                       ? fs::path(setup.config.text("generator", "runs/kg-bart-small/finetune"))
                       : earlier_generator_),
        steps_(setup.config.integer("steps", 50, {.min = 1})) {
    const SearchSettings usual = usual_search(StageManifest::Input::kConcepts);
    request_.batch_size = setup.config.integer("batch_size", request_.batch_size, {.min = 1, .max = 1e6});
    request_.beams = setup.config.integer("beams", usual.beams, {.min = 1, .max = 100});
    request_.max_tokens = setup.config.integer("max_tokens", usual.max_tokens, {.min = 2, .max = 1024});
    request_.name_of = [stage = setup.name](const std::string& key) {
      return fmt::format("stages.{}.{}", stage, key);
    };
  }

  std::optional<StepTraits> step_traits() const override { return StepTraits{.schedule_keys = {"steps"}}; }

  StageInputs inputs() const override {
    StageInputs inputs{.files = {train_, dev_, lexicon_}};
    if (!earlier_generator_.empty()) {
      inputs.stages.push_back(earlier_generator_);
    } else if (fs::exists(result_path(generator_))) {
      // It says what the model was made from, and is far smaller than the checkpoints.
      inputs.files.push_back(result_path(generator_));
    }
    return inputs;
  }

  void check_files() const override {
    if (earlier_generator_.empty()) require_generator();
    const Lexicon lexicon = Lexicon::read(lexicon_);
    for (const fs::path& file : {train_, dev_}) question_concepts(read_questions(file), lexicon);
  }

  nlohmann::json run(StageContext& context) override {
    Group& world = context.world;
    if (world.rank() == 0) require_generator();
    world.barrier();
    const Lexicon lexicon = Lexicon::read(lexicon_);
    ContextSentences::Sets sets{.all = take_concepts(world, "train", train_, lexicon)};
    sets.in_train = std::ssize(sets.all);
    std::ranges::move(take_concepts(world, "dev", dev_, lexicon), std::back_inserter(sets.all));
    const std::int64_t count = std::ssize(sets.all);

    Generator generator(world, generator_, context.compute, {.memory = configured_memory(context.layout)});
    ContextSentences sentences(world, generator, request_, sets, setup_.folder());
    work_through(sentences, {.unit = "sentences", .items = count, .steps = std::min(steps_, count)}, context);

    std::size_t concepts = 0, largest = 0;
    for (const ConceptSet& set : sets.all) {
      concepts += set.concepts.size();
      largest = std::max(largest, set.concepts.size());
    }
    return {{"train_sentences", sets.in_train},
            {"dev_sentences", count - sets.in_train},
            {"mean_concepts", static_cast<double>(concepts) / count},
            {"most_concepts", largest}};
  }

 private:
  void require_generator() const {
    if (fs::exists(result_path(generator_)) &&
        read_stage_manifest(generator_).input == StageManifest::Input::kConcepts)
      return;
    throw InputError({{generator_},
                      "there is no complete stage here that writes sentences from concepts",
                      fmt::format("run configs/kg-bart-small.yaml first, or set stages.{}.generator to the "
                                  "folder of a finetune stage",
                                  setup_.name)});
  }

  std::vector<ConceptSet> take_concepts(Group& world, const std::string& split, const fs::path& questions,
                                        const Lexicon& lexicon) const {
    std::vector<ConceptSet> sets = question_concepts(read_questions(questions), lexicon);
    if (world.rank() != 0) return sets;
    std::vector<std::string> lines;
    lines.reserve(sets.size());
    for (const ConceptSet& set : sets) lines.push_back(fmt::to_string(fmt::join(set.concepts, " ")));
    write_lines(setup_.folder() / (split + ".concepts.txt"), lines);
    return sets;
  }

  StageSetup setup_;
  fs::path train_;
  fs::path dev_;
  fs::path lexicon_;
  fs::path earlier_generator_;  // Of this run, if `generator` names no other.
  fs::path generator_;
  std::int64_t steps_;
  GenerationRequest request_;
};

}  // namespace

std::unique_ptr<Stage> make_context_stage(const StageSetup& setup) {
  return std::make_unique<ContextStage>(setup);
}

}  // namespace kgtrain
