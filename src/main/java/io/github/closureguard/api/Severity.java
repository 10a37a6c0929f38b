package io.github.closureguard.api;

/** How much a finding matters. Only errors fail a build by default. */
public enum Severity {
    ERROR,
    WARNING,
    NOTE
}
