// For each setting, a value that removes what it does, where there is one, or else changes it much.
#pragma once

#include <array>

#include "control/settings.hpp"
#include "maths/scalar.hpp"

namespace furiko {

struct Variation {
  const char* name;
  double Settings::*member;
  double value;
};

inline constexpr std::array kVariations{
    Variation{"firstRound", &Settings::firstRound, 0},
    Variation{"firstRound", &Settings::firstRound, 0.04},
    Variation{"trackingRound", &Settings::trackingRound, 0.016},
    Variation{"longestRound", &Settings::longestRound, 0},
    Variation{"growth", &Settings::growth, 0},
    Variation{"lastLeg", &Settings::lastLeg, 0},
    Variation{"exploringRounds", &Settings::exploringRounds, kInfinity},
    Variation{"failuresToFallBack", &Settings::failuresToFallBack, 1},
    Variation{"failuresToFallBack", &Settings::failuresToFallBack, kInfinity},
    Variation{"pumpingTime", &Settings::pumpingTime, 0},
    Variation{"pumpingTime", &Settings::pumpingTime, kInfinity},
    Variation{"swingsToPlan", &Settings::swingsToPlan, kInfinity},
    Variation{"shortestGuess", &Settings::shortestGuess, 0},
    Variation{"horizon", &Settings::horizon, 6},
    Variation{"horizon", &Settings::horizon, 11},
    Variation{"horizonPerLink", &Settings::horizonPerLink, 0},
    Variation{"horizonPerWeakness", &Settings::horizonPerWeakness, 0},
    Variation{"horizonSpan", &Settings::horizonSpan, 1},
    Variation{"horizonSpan", &Settings::horizonSpan, kInfinity},
    Variation{"wildestGuess", &Settings::wildestGuess, kInfinity},
    Variation{"growthPerLink", &Settings::growthPerLink, 0},
    Variation{"coarseInterval", &Settings::coarseInterval, 1},
    Variation{"fineInterval", &Settings::fineInterval, 0.6},
    Variation{"leastFine", &Settings::leastFine, 16},
    Variation{"screenings", &Settings::screenings, 20},
    Variation{"refinements", &Settings::refinements, 14},
    Variation{"softTerminalWeight", &Settings::softTerminalWeight, 1},
    Variation{"terminalGrowth", &Settings::terminalGrowth, 2},
    Variation{"tolerance", &Settings::tolerance, 0},
    Variation{"leastStepSize", &Settings::leastStepSize, 0},
    Variation{"pruningFloor", &Settings::pruningFloor, 1},
    Variation{"pruningAge", &Settings::pruningAge, kInfinity},
    Variation{"alike", &Settings::alike, 0},
    Variation{"stepGrowth", &Settings::stepGrowth, 2},
    Variation{"stepShrink", &Settings::stepShrink, 0.5},
    Variation{"mostStretch", &Settings::mostStretch, 0.9},
    Variation{"stretchDamping", &Settings::stretchDamping, 0.3},
    Variation{"mostTurn", &Settings::mostTurn, kInfinity},
    Variation{"spinRate", &Settings::spinRate, kInfinity},
    Variation{"lostAngle", &Settings::lostAngle, 0.8},
};

}  // namespace furiko
