#include "kg_partition/transe.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "cluster/activity.h"
#include "kernels/host_memory.h"

namespace kgtrain {
namespace {

constexpr double kAdagradEpsilon = 1e-10;
constexpr std::int64_t kRowsImportedAtOnce = 8192;

Tensor keys_of_names(const std::vector<std::string>& names) {
  std::vector<std::int64_t> keys;
  keys.reserve(names.size());
  for (const std::string& name : names)
    keys.push_back(static_cast<std::int64_t>(RandomKey(0).with(name).bits(0)));
  return to_tensor(keys);
}

std::vector<std::string> own_names(const TranseData& data) {
  std::vector<std::string> names;
  for (const NodeId node : data.entities().own_nodes()) names.push_back(data.graph().name(node));
  return names;
}

void fill_uniform(const Tensor& table, const Tensor& row_keys, RandomKey key, double bound) {
  const Tensor host = empty_tensor(table.sizes(), at::kFloat);
  const std::int64_t width = table.size(1);
  float* next = elements<float>(host).data();
  for (const std::int64_t row_key : elements<std::int64_t>(row_keys)) {
    const RandomKey row = key.with(row_key);
    for (std::int64_t column = 0; column < width; ++column) *next++ = (2 * row.uniform(column) - 1) * bound;
  }
  table.copy_(host);
}

// Copies the stored rows whose keys are among `keys`, and returns their number.
std::int64_t import_matching(const TensorFileReader& file, const std::string& name,
                             const std::string& keys_name, const Tensor& table, const Tensor& keys) {
  std::unordered_map<std::int64_t, std::int64_t> rows;
  for (const std::int64_t key : elements<std::int64_t>(keys)) rows.try_emplace(key, std::ssize(rows));
  const auto stored = to_vector<std::int64_t>(file.read(keys_name));
  std::int64_t imported = 0;
  for (std::int64_t first = 0; first < std::ssize(stored); first += kRowsImportedAtOnce) {
    const std::int64_t end = std::min(first + kRowsImportedAtOnce, std::ssize(stored));
    std::vector<std::int64_t> from, to;
    for (std::int64_t row = first; row < end; ++row) {
      if (const auto found = rows.find(stored[row]); found != rows.end()) {
        from.push_back(row - first);
        to.push_back(found->second);
      }
    }
    if (from.empty()) continue;
    const Tensor values = file.read_rows(name, first, end).index_select(0, to_tensor(from));
    table.index_copy_(0, to_tensor(to, table.device()), values.to(table.device()));
    imported += std::ssize(from);
  }
  return imported;
}

// A rank's positives, padded to its longest group.
struct PaddedBatch {
  std::int64_t length = 1;
  std::vector<std::int64_t> entity_rows;  // All the kept ones, then the replaced ones, then the negatives.
  std::vector<std::int64_t> relations;
  std::vector<float> signs;
};

PaddedBatch pad(const std::vector<SampledGroup>& groups, const EntityRows& entities) {
  PaddedBatch batch;
  for (const SampledGroup& group : groups) batch.length = std::max(batch.length, std::ssize(group.positives));
  std::vector<std::int64_t> replaced, negatives;
  for (const SampledGroup& group : groups) {
    for (const Fact& fact : group.positives) {
      batch.entity_rows.push_back(entities.row(group.replaces_tail ? fact.head : fact.tail));
      replaced.push_back(entities.row(group.replaces_tail ? fact.tail : fact.head));
      batch.relations.push_back(fact.relation);
      batch.signs.push_back(group.replaces_tail ? 1 : -1);
    }
    for (const NodeId node : group.negatives) negatives.push_back(entities.row(node));
    const std::size_t padded = batch.signs.size() + batch.length - group.positives.size();
    batch.entity_rows.resize(padded, negatives.back());  // A row that travels anyway.
    replaced.resize(padded, negatives.back());
    batch.relations.resize(padded);
    batch.signs.resize(padded);
  }
  batch.entity_rows.insert(batch.entity_rows.end(), replaced.begin(), replaced.end());
  batch.entity_rows.insert(batch.entity_rows.end(), negatives.begin(), negatives.end());
  return batch;
}

TranseBatch to_device(const PaddedBatch& batch, const RowTable::Route& route, at::Device device) {
  const std::int64_t positives = std::ssize(batch.signs);
  const std::int64_t groups = positives / batch.length;
  const Tensors rows = to_tensor(route.positions, device).tensor_split({positives, 2 * positives});
  return {.kept = rows[0].view({groups, -1}),
          .replaced = rows[1].view({groups, -1}),
          .relations = to_tensor(batch.relations, device).view({groups, -1}),
          .signs = to_tensor(batch.signs, device).view({groups, -1}),
          .negatives = rows[2].view({groups, -1})};
}

}  // namespace

TranseSettings read_transe_settings(const ConfigSection& config) {
  TranseSettings settings;
  settings.dimensions = config.integer("dimensions", settings.dimensions, {1, 65536});
  settings.batch_size = config.integer("batch_size", settings.batch_size, {1});
  settings.negatives = config.integer("negatives", settings.negatives, {1});
  settings.negative_groups = config.integer("negative_groups", settings.negative_groups, {1});
  settings.norm = config.choice("norm", {"l2", "l1"}) == "l1" ? Norm::kL1 : Norm::kL2;
  settings.margin = config.number("margin", settings.norm == Norm::kL1 ? 5 : settings.margin, {0});
  settings.adagrad = config.choice("optimizer", {"adagrad", "sgd"}) == "adagrad";
  settings.learning_rate = config.number("learning_rate", settings.adagrad ? settings.learning_rate : 1, {0});
  return settings;
}

std::vector<SampledGroup> sample_batch(const TranseData& data, const TranseSettings& settings,
                                       RandomKey key) {
  std::vector<SampledGroup> groups(std::min(settings.negative_groups, settings.batch_size));
  const std::vector<NodeId>& nodes = data.entities().nodes();
  const std::int64_t first_side = key.with("side").below(2, 0);
  for (std::int64_t index = 0; index < std::ssize(groups); ++index) {
    groups[index].replaces_tail = (first_side + index) % 2 == 0;
    const RandomKey negatives = key.with("negatives").with(index);
    for (std::int64_t draw = 0; draw < settings.negatives; ++draw) {
      groups[index].negatives.push_back(nodes[negatives.below(std::ssize(nodes), draw)]);
    }
  }
  const RandomKey positives = key.with("positives");
  for (std::int64_t draw = 0; draw < settings.batch_size; ++draw) {
    const Fact* fact = data.find(positives.below(data.size(), draw));
    if (fact != nullptr) groups[draw % std::ssize(groups)].positives.push_back(*fact);
  }
  return groups;
}

Transe::Transe(const TranseData& data, const TranseSettings& settings, RandomKey key, at::Device device)
    : data_(data),
      settings_(settings),
      key_(key),
      entities_(data.graph().group(),
                zero_tensor({std::ssize(data.entities().own_nodes()), settings.dimensions},
                            at::TensorOptions(device).dtype(at::kFloat))),
      relations_(entities_.own_rows().new_zeros({std::ssize(data.graph().relations()), settings.dimensions})),
      entity_squares_(relations_.new_zeros({entities_.own_rows().size(0)})),
      relation_squares_(relations_.new_zeros({relations_.size(0)})),
      entity_keys_(keys_of_names(own_names(data))),
      relation_keys_(keys_of_names(data.graph().relations())) {
  keep_freed_memory();
}

void Transe::initialise() {
  // Only a row's direction counts, so its length scales the learning rate. Adagrad's rows start near unit
  // length, which makes its rate the angle of a row's first step. SGD's start as OpenKE's do.
  const auto bound = [&](std::int64_t rows) {
    const auto width = static_cast<double>(settings_.dimensions);
    return std::sqrt(settings_.adagrad ? 3 / width : 6 / (static_cast<double>(rows) + width));
  };
  fill_uniform(entities_.own_rows(), entity_keys_, key_.with("entities"), bound(entities_.total_rows()));
  fill_uniform(relations_, relation_keys_, key_.with("relations"), bound(relations_.size(0)));
  entity_squares_.zero_();
  relation_squares_.zero_();
}

std::int64_t Transe::import_rows(const std::filesystem::path& checkpoint) {
  const TensorFileReader file(checkpoint);
  if (!file.contains("model/entity_keys")) {
    throw InputError(
        {{checkpoint}, "this is not a TransE checkpoint", "set `init_from` to a transe stage's folder"});
  }
  if (const std::int64_t stored = file.shape("model/entities").at(1); stored != settings_.dimensions) {
    throw InputError({{checkpoint},
                      fmt::format("its vectors have {} dimensions, not {}", stored, settings_.dimensions),
                      fmt::format("set `dimensions: {}`", stored)});
  }
  import_matching(file, "model/relations", "model/relation_keys", relations_, relation_keys_);
  return data_.graph().group().sum(
      import_matching(file, "model/entities", "model/entity_keys", entities_.own_rows(), entity_keys_));
}

Transe::Step Transe::step(std::int64_t number) {
  const Activity computing("TransE", Activity::Kind::kCompute);
  const PaddedBatch batch =
      pad(sample_batch(data_, settings_, key_.with("batches").with(number)), data_.entities());
  const RowTable::Route route = entities_.route(batch.entity_rows);
  const TranseGradients own =
      transe_gradients(entities_.fetch(route), relations_, to_device(batch, route, relations_.device()),
                       settings_.norm, settings_.margin);
  const RowTable::RowSums entity = entities_.sum_at_owners(route, own.entities);

  const Tensor entity_squares = entity.sums.square().sum();
  const Tensor sums = concatenate({own.loss.view({1}), entity_squares.view({1}), own.relations.view({-1})});
  data_.graph().group().all_sum(sums);
  const Tensor relation_gradient = sums.slice(0, 2).view_as(relations_);
  const double to_mean = 1.0 / static_cast<double>(settings_.batch_size * settings_.negatives);
  const Step result{sums[0] * to_mean, (sums[1] + relation_gradient.square().sum()).sqrt() * to_mean};

  const Activity updating("optimizer", Activity::Kind::kOptimizer);
  const Tensor scale = (result.loss + result.grad_norm).isfinite() * to_mean;
  update(entities_.own_rows(), entity_squares_, entity.rows, entity.sums.nan_to_num_().mul_(scale));
  update(relations_, relation_squares_, at::arange(relations_.size(0), entity.rows.options()),
         relation_gradient.nan_to_num() * scale);
  return result;
}

void Transe::update(const Tensor& table, const Tensor& squares, const Tensor& rows,
                    const Tensor& gradient) const {
  if (settings_.adagrad) {
    squares.index_add_(0, rows, gradient.square().sum(1));
    gradient.div_(squares.index_select(0, rows).sqrt_().add_(kAdagradEpsilon).unsqueeze(1));
  }
  table.index_add_(0, rows, gradient, -settings_.learning_rate);
}

std::vector<LogicalTensor> Transe::state() const {
  const Group& group = data_.graph().group();
  const auto sharded = [&](const char* name, const Tensor& rows) {
    return logical_rows(name, rows, entities_.first_row(), entities_.total_rows());
  };
  return {sharded("model/entities", entities_.own_rows()),
          sharded("model/entity_keys", entity_keys_),
          logical_replica("model/relations", relations_, group),
          logical_replica("model/relation_keys", relation_keys_, group),
          sharded("optimizer/entities/squares", entity_squares_),
          logical_replica("optimizer/relations/squares", relation_squares_, group)};
}

}  // namespace kgtrain
