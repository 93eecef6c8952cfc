#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/log.h"
#include "cluster/activity.h"
#include "inference/csqa/question_concepts.h"
#include "inference/generator.h"
#include "shards/checkpoint/checkpoints.h"
#include "text/lines.h"
#include "text/unicode.h"
#include "trainer/loop/learner.h"
#include "trainer/stages/csqa/context_files.h"
#include "trainer/tasks.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kProgress = "sentences";

void write_lines(const fs::path& file, std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  replace_file(file, text);
}

// Generation as the step loop's work, which gives it stops, resumes and the check of changed inputs. A step
// writes the next share of the sentences to their files; a checkpoint holds only how many there are.
class SentenceSteps final : public Learner {
 public:
  struct Work {
    std::vector<ConceptSet> sets;  // Train's, and then dev's.
    std::int64_t train_sets = 0;
    std::int64_t steps = 0;
    fs::path folder;
  };

  SentenceSteps(Group& world, Generator& writer, const Work& work)
      : world_(world), writer_(writer), work_(work) {}

  // Its loss is the mean of the negated beam scores.
  StepReport write_up_to(std::int64_t end) {
    const std::int64_t first = written();
    StepReport report{.loss = zero_tensor({}), .grad_norm = zero_tensor({})};
    if (end <= first) return report;
    const Activity activity("generating", Activity::Kind::kCompute);
    double scores = 0;
    for (const Generation& generation :
         writer_.generate(std::vector<ConceptSet>(work_.sets.begin() + first, work_.sets.begin() + end))) {
      const GeneratedText& best = generation.candidates.front();
      // As read_lines will give it back.
      if (world_.rank() == 0) sentences_.push_back(composed(trimmed(best.text)));
      scores += best.found.score;
      report.tokens += std::ssize(best.found.tokens);
    }
    written() = end;
    report.examples = end - first;
    report.loss.fill_(-scores / report.examples);
    if (world_.rank() != 0) return report;
    const std::span<const std::string> all(sentences_);
    if (first < work_.train_sets)
      write_lines(context_file(work_.folder, "train"), all.first(std::min(end, work_.train_sets)));
    if (end > work_.train_sets) write_lines(context_file(work_.folder, "dev"), all.subspan(work_.train_sets));
    return report;
  }

  void initialise() override {}

  StepReport step(std::int64_t number) override {
    return write_up_to(std::ssize(work_.sets) * number / work_.steps);
  }

  std::vector<LogicalTensor> state() override {
    return {{kProgress, {1}, at::kLong, {{0, written_}}, /*replica=*/world_.rank() != 0}};
  }

  void restored() override {
    if (world_.rank() == 0) {
      sentences_.clear();
      read_back("train", std::min(written(), work_.train_sets));
      if (std::ssize(sentences_) == work_.train_sets) read_back("dev", written());
    }
    const std::int64_t found = world_.max(std::ssize(sentences_));
    if (found < written()) {
      log_warning(fmt::format("{}: {} sentences are missing from its files, and will be written again",
                              work_.folder.string(), written() - found));
    }
    written() = found;
  }

  std::map<std::string, double> evaluate() override { return {{kProgress, written()}}; }

 private:
  std::int64_t& written() { return elements<std::int64_t>(written_).front(); }

  // Adds the split's sentences, until there are `most` in all.
  void read_back(const char* split, std::int64_t most) {
    const fs::path file = context_file(work_.folder, split);
    if (!fs::exists(file)) return;
    for (std::string& line : read_lines(file)) {
      if (std::ssize(sentences_) < most) sentences_.push_back(std::move(line));
    }
  }

  Group& world_;
  Generator& writer_;
  const Work& work_;
  Tensor written_ = zero_tensor({1}, at::kLong);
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
    writing_.batch_size = setup.config.integer("batch_size", writing_.batch_size, {.min = 1, .max = 1e6});
    writing_.search = usual_search(StageManifest::Input::kConcepts);
    writing_.search.beams = setup.config.integer("beams", writing_.search.beams, {.min = 1, .max = 100});
    writing_.search.max_tokens =
        setup.config.integer("max_tokens", writing_.search.max_tokens, {.min = 2, .max = 1024});
  }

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
    SentenceSteps::Work work{.sets = take_concepts(world, "train", train_, lexicon),
                             .folder = setup_.folder()};
    work.train_sets = std::ssize(work.sets);
    std::ranges::move(take_concepts(world, "dev", dev_, lexicon), std::back_inserter(work.sets));
    const std::int64_t count = std::ssize(work.sets);
    work.steps = std::min(steps_, count);

    Generator writer(world, generator_, context.compute, writing_);
    SentenceSteps sentences(world, writer, work);
    // Each step has the most sentences so far, so each is saved.
    context.loop.train(
        sentences,
        {.steps = work.steps, .evaluate_every = 1, .best_by = kProgress, .lower_is_better = false});
    sentences.write_up_to(count);  // Some are left if `steps` was lowered to the checkpoint's.

    std::size_t concepts = 0, largest = 0;
    for (const ConceptSet& set : work.sets) {
      concepts += set.concepts.size();
      largest = std::max(largest, set.concepts.size());
    }
    return {{"train_sentences", work.train_sets},
            {"dev_sentences", count - work.train_sets},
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
  GenerationSettings writing_;
};

}  // namespace

std::unique_ptr<Stage> make_context_stage(const StageSetup& setup) {
  return std::make_unique<ContextStage>(setup);
}

}  // namespace kgtrain
