//! The formats, by name.

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people, up to 100 columns wide.
    Table,
    /// Every field, with a header.
    Csv,
    /// Every field, as one object to a line.
    Json,
    /// A `booktabs` table, under a comment that names the packages that it needs.
    Latex,
    /// A table as GitHub and Pandoc read it.
    Markdown,
    /// One sequence as the OEIS takes it: a line to each index and its term.
    Bfile,
}

impl Format {
    /// Each format with its name, and then any others that it goes by.
    pub(crate) const NAMES: [(Self, &[&str]); 6] = [
        (Self::Table, &["table"]),
        (Self::Csv, &["csv"]),
        (Self::Json, &["json"]),
        (Self::Latex, &["latex"]),
        (Self::Markdown, &["markdown", "md"]),
        (Self::Bfile, &["bfile", "b-file", "oeis"]),
    ];

    /// The format for one of [`NAMES`](Self::NAMES).
    pub(crate) fn named(word: &str) -> Self {
        Self::NAMES.iter().find(|(_, names)| names.contains(&word)).map_or(Self::Table, |it| it.0)
    }
}
