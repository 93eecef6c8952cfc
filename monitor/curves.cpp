#include "monitor/curves.h"

#include <cmath>

namespace kgtrain {

void Curves::add(const JsonLine& line) {
  for (const auto& [name, value] : line.items()) {
    const bool drawn = is_score(name) || name == "loss" || name == "lr" || name == "grad_norm" ||
                       name == "examples_per_second" || (name == "tokens_per_second" && value != 0);
    if (drawn && value.is_number() && std::isfinite(value.get<double>()))
      extend(curves_[name], line.value("step", 0.0), value);
  }
}

void Curves::extend(Curve& curve, double step, double value) const {
  std::vector<Point>& points = curve.points;
  if (points.empty() || points.back().lines == curve.lines_per_point) {
    if (points.size() == most_points_) {
      for (std::size_t i = 0; i < points.size() / 2; ++i) {
        const Point first = points[2 * i];
        const Point second = points[2 * i + 1];
        points[i] = {first.steps + second.steps, first.values + second.values, first.lines + second.lines};
      }
      points.resize(points.size() / 2);
      curve.lines_per_point *= 2;
    }
    points.emplace_back();
  }
  points.back() = {points.back().steps + step, points.back().values + value, points.back().lines + 1};
}

JsonLine Curves::json() const {
  JsonLine all = JsonLine::object();
  for (const auto& [name, curve] : curves_) {
    JsonLine& pairs = all[name];
    for (const Point& point : curve.points)
      pairs.push_back({point.steps / point.lines, point.values / point.lines});
  }
  return all;
}

}  // namespace kgtrain
