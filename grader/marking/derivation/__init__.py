"""The derivation kind: a free-form proof, checked as true, as shown, and as reaching its goal."""

from grader.marking.authoring import Kind
from grader.marking.derivation.kind import DerivationPart, DerivationQuestion, DerivationRule

KIND = Kind(DerivationPart, DerivationQuestion, DerivationRule)
