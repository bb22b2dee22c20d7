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
    Variation{"growth", &Settings::growth, 0},
    Variation{"lastLeg", &Settings::lastLeg, 0},
    Variation{"exploringRounds", &Settings::exploringRounds, kInfinity},
    Variation{"failuresToFallBack", &Settings::failuresToFallBack, 1},
    Variation{"failuresToFallBack", &Settings::failuresToFallBack, kInfinity},
    Variation{"pumpingTime", &Settings::pumpingTime, 0},
    Variation{"pumpingTime", &Settings::pumpingTime, kInfinity},
    Variation{"swingsToPlan", &Settings::swingsToPlan, kInfinity},
    Variation{"horizon", &Settings::horizon, 5},
    Variation{"horizon", &Settings::horizon, 12},
    Variation{"horizonPerWeakness", &Settings::horizonPerWeakness, 0},
    Variation{"wildestGuess", &Settings::wildestGuess, kInfinity},
    Variation{"mutants", &Settings::mutants, 0},
    Variation{"mutantLength", &Settings::mutantLength, 1},
    Variation{"growthPerLink", &Settings::growthPerLink, 0},
    Variation{"coarseInterval", &Settings::coarseInterval, 1.2},
    Variation{"fineInterval", &Settings::fineInterval, 0.5},
    Variation{"screenings", &Settings::screenings, 10},
    Variation{"leastGuesses", &Settings::leastGuesses, 1},
    Variation{"lag", &Settings::lag, kInfinity},
    Variation{"refinements", &Settings::refinements, 14},
    Variation{"softTerminalWeight", &Settings::softTerminalWeight, 1},
    Variation{"terminalGrowth", &Settings::terminalGrowth, kInfinity},
    Variation{"alike", &Settings::alike, 0},
    Variation{"damping", &Settings::damping, 0},
    Variation{"trustGrowth", &Settings::trustGrowth, 2},
    Variation{"trustShrink", &Settings::trustShrink, 0.6},
    Variation{"mostStretch", &Settings::mostStretch, 0.9},
    Variation{"stretchDamping", &Settings::stretchDamping, 0},
    Variation{"mostTurn", &Settings::mostTurn, kInfinity},
    Variation{"spinRate", &Settings::spinRate, kInfinity},
    Variation{"lostAngle", &Settings::lostAngle, 0.8},
};

}  // namespace furiko
