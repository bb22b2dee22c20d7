// What each of the planner's settings earns, on seeded rigs.
//
// `npm run bench -- settings` builds this into build/emscripten, and runs `vary`. It also builds
// natively, as the target furiko_settings.
//
//   furiko_settings vary CASES REPEATS [FIRST] [name=value…]    the effect of each variation
//   furiko_settings score CASES REPEATS [FIRST] [name=value…]   the cost by family of rig
//
// Trying each variation on every case would take hours. So each run takes several at random, and
// least squares tells their effects apart: a random balance design (Satterthwaite, 1959).
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "trial.hpp"
#include "variations.hpp"

namespace furiko {
namespace {

struct Experiment {
  int cases;
  int repeats;
  int first = 0;
  Settings settings{};
};

struct Run {
  int index;
  Outcome outcome;
  std::vector<bool> isVaried;  ///< For each of kVariations
};

/// `chance` is of each variation, in each run.
std::vector<Run> runAll(const Experiment& experiment, double chance) {
  std::vector<Run> runs;
  for (int index = experiment.first; index < experiment.first + experiment.cases; ++index) {
    Random random(~static_cast<std::uint64_t>(index));
    for (int seed = 1; seed <= experiment.repeats; ++seed) {
      Settings settings = experiment.settings;
      std::vector<bool> isVaried;
      for (const auto& [name, member, value] : kVariations) {
        const bool isUntouched = settings.*member == experiment.settings.*member;
        isVaried.push_back(random.uniform(0, 1) < chance && isUntouched);
        if (isVaried.back()) settings.*member = value;
      }
      runs.push_back({index, runTrial(index, settings, seed), isVaried});
    }
  }
  return runs;
}

struct Effect {
  double size = 0;
  double error = 0;  ///< Standard
};

/// Fits a value of each run as its case's mean plus the effects of its variations. A value counts
/// as at most `furthest` from its case's median.
std::vector<Effect> effectsOn(double (*valueOf)(const Outcome&), double furthest,
                              const std::vector<Run>& runs, int repeats) {
  const auto count = static_cast<Eigen::Index>(runs.size());
  const auto centred = [&](const auto& of, double most) {
    Eigen::MatrixXd byCase(repeats, count / repeats);
    for (Eigen::Index i = 0; i < count; ++i) byCase(i) = of(runs[i]);
    for (auto column : byCase.colwise()) {
      std::vector<double> sorted(column.begin(), column.end());
      std::ranges::sort(sorted);
      for (double& value : column) value = clipped(value - sorted[repeats / 2], most);
      column.array() -= column.mean();
    }
    return Eigen::VectorXd(byCase.reshaped());
  };
  Eigen::VectorXd residual =
      centred([&](const Run& run) { return valueOf(run.outcome); }, furthest);
  std::vector<Eigen::VectorXd> columns;
  columns.reserve(kVariations.size());
  for (std::size_t v = 0; v < kVariations.size(); ++v) {
    columns.push_back(centred([v](const Run& run) { return run.isVaried[v] ? 1.0 : 0.0; }, 1));
  }
  // The columns are nearly orthogonal, so coordinate descent converges in a few sweeps.
  std::vector<Effect> effects(columns.size());
  const Eigen::Index cases = count / repeats;
  const double freedom = static_cast<double>(count - cases) - static_cast<double>(columns.size());
  for (int sweep = 0; sweep < 50; ++sweep) {
    for (std::size_t v = 0; v < columns.size(); ++v) {
      const double weight = columns[v].squaredNorm();
      if (weight == 0) continue;
      const double change = columns[v].dot(residual) / weight;
      residual -= change * columns[v];
      effects[v] = {effects[v].size + change, std::sqrt(residual.squaredNorm() / freedom / weight)};
    }
  }
  return effects;
}

double logCost(const Outcome& outcome) { return std::log(outcome.cost); }
double failure(const Outcome& outcome) { return outcome.stands ? 0 : 1; }

void printEffects(const Experiment& experiment) {
  const std::vector<Run> runs = runAll(experiment, 0.12);
  // A few failures would drown every small effect on the cost, so they are counted apart.
  const auto costs = effectsOn(logCost, std::log(1.3), runs, experiment.repeats);
  const auto failures = effectsOn(failure, 1, runs, experiment.repeats);
  std::printf("%-20s %8s %8s %14s %14s\n", "setting", "usual", "tried", "cost, %", "failures, %");
  for (std::size_t v = 0; v < kVariations.size(); ++v) {
    const auto& [name, member, value] = kVariations[v];
    std::printf("%-20s %8g %8g %+8.1f ± %3.1f %+8.1f ± %3.1f\n", name, experiment.settings.*member,
                value, 100 * costs[v].size, 100 * costs[v].error, 100 * failures[v].size,
                100 * failures[v].error);
  }
}

void printScores(const Experiment& experiment) {
  struct Total {
    int runs = 0;
    int failures = 0;
    double logCost = 0;
  };
  std::array<Total, kFamilyNames.size() + 1> totals{};
  for (const Run& run : runAll(experiment, 0)) {
    for (Total* total : {&totals[static_cast<int>(familyOf(run.index))], &totals.back()}) {
      ++total->runs;
      total->failures += run.outcome.stands ? 0 : 1;
      total->logCost += logCost(run.outcome);
    }
  }
  std::printf("%-18s %5s %8s %s\n", "family", "runs", "failures", "geometric mean of cost, s");
  for (std::size_t i = 0; const auto& [runs, failures, sum] : totals) {
    const char* name = i < kFamilyNames.size() ? kFamilyNames[i++] : "all";
    if (runs > 0) std::printf("%-18s %5d %8d %.3f\n", name, runs, failures, std::exp(sum / runs));
  }
}

/// Takes FIRST, or name=value.
bool applyArgument(const std::string& argument, Experiment& experiment) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos) {
    experiment.first = std::stoi(argument);
    return experiment.first >= 0;
  }
  for (const Variation& variation : kVariations) {
    if (argument.substr(0, equals) != variation.name) continue;
    experiment.settings.*variation.member = std::stod(argument.substr(equals + 1));
    return true;
  }
  return false;
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3 || (arguments[0] != "vary" && arguments[0] != "score")) return 2;
  Experiment experiment{std::stoi(arguments[1]), std::stoi(arguments[2])};
  const bool varies = arguments[0] == "vary";
  if (experiment.cases < 1 || experiment.repeats < (varies ? 2 : 1)) return 2;
  for (std::size_t i = 3; i < arguments.size(); ++i) {
    if (!applyArgument(arguments[i], experiment)) return 2;
  }
  (varies ? printEffects : printScores)(experiment);
  return 0;
}

}  // namespace
}  // namespace furiko

int main(int count, char** arguments) {
  int status = 2;
  try {
    status = furiko::run({arguments + 1, arguments + count});
  } catch (const std::logic_error&) {
    std::fputs("An argument is not a number.\n", stderr);
  }
  if (status != 0)
    std::fputs("Usage: furiko_settings vary|score CASES REPEATS [FIRST] [name=value…]\n", stderr);
  return status;
}
