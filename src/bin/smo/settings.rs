//! The options that make a problem of some points: the task, the kernel and C.

use clap::{Args, ValueEnum};
use smolab::data::Scene;
use smolab::data::table::Training;
use smolab::explain::parse_number;
use smolab::{Dataset, FeatureMap, Kernel, Problem, ProblemError, Scale, Task};

use crate::Result;
use crate::console::{note, with_progress};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TaskName {
    /// Tell up to ten classes apart
    #[value(aliases = ["classification", "svc"])]
    Classify,
    /// Fit x2 from x1
    #[value(aliases = ["regression", "svr"])]
    Regress,
    /// Find the region that holds most points, and so the outliers
    #[value(aliases = ["one_class", "oneclass"])]
    OneClass,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum KernelName {
    /// x·z
    Linear,
    /// (γ x·z + coef0)^degree
    #[value(alias = "poly")]
    Polynomial,
    /// exp(−γ‖x−z‖²), also called gaussian or radial
    #[value(aliases = ["gaussian", "radial"])]
    Rbf,
    /// The map to (x1, x2, x1² + x2²)
    Paraboloid,
    /// The map to (x1, x2, x1·x2)
    Saddle,
    /// The map to (x1², √2·x1·x2, x2²)
    Cone,
}

#[derive(Clone, Copy)]
enum Gamma {
    Value(f64),
    Scale,
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    parse_number(text).ok_or("expected a number, such as 0.5")
}

fn gamma(text: &str) -> Result<Gamma, &'static str> {
    if text.eq_ignore_ascii_case("scale") {
        return Ok(Gamma::Scale);
    }
    parse_number(text).map(Gamma::Value).ok_or("expected a number, such as 0.5, or scale")
}

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let parts =
        text.rsplit_once('=').and_then(|(class, weight)| Some((class.to_owned(), parse_number(weight)?)));
    parts.ok_or("expected a class and a number, such as yes=5")
}

/// Each option overrides the scene's own setting.
#[derive(Args)]
#[command(next_help_heading = "Problem")]
pub struct Settings {
    /// What to learn [default: the scene's, or classify]
    #[arg(long, ignore_case = true)]
    task: Option<TaskName>,
    /// The bound on α, or inf for a hard margin; also -C [default: the scene's, or 1]
    #[arg(short, short_alias = 'C', aliases = ["c", "C"], long = "cost", value_name = "C|inf", value_parser = number, allow_hyphen_values = true)]
    c: Option<f64>,
    /// The kernel [default: the scene's, or linear]
    #[arg(long, ignore_case = true)]
    kernel: Option<KernelName>,
    /// γ of the polynomial and RBF kernels; scale is scikit-learn's [default: the scene's, or one that suits the points]
    #[arg(long, value_name = "G|scale", value_parser = gamma, allow_hyphen_values = true)]
    gamma: Option<Gamma>,
    /// The polynomial's degree [default: 3]
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    degree: Option<u32>,
    /// The polynomial's constant [default: 1]
    #[arg(long, value_name = "R", value_parser = number, allow_hyphen_values = true)]
    coef0: Option<f64>,
    /// Give each feature mean 0 and standard deviation 1 first
    #[arg(long, alias = "standardize")]
    pub standardise: bool,
    /// Multiply one class's C; repeat it for others
    #[arg(long, value_name = "CLASS=W", value_parser = weight, allow_hyphen_values = true)]
    weight: Vec<(String, f64)>,
    /// Give each class the weight n / (classes × its count)
    #[arg(long)]
    balanced: bool,
    /// The least share of support vectors. With classes it chooses C [default for one class: 0.5]
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    nu: Option<f64>,
    /// The half-width of regression's tube [default: 0.1]
    #[arg(long, value_name = "E", value_parser = number, allow_hyphen_values = true)]
    epsilon: Option<f64>,
    #[arg(skip)]
    search: Option<Searched>,
}

/// The lists that a grid search was given.
#[derive(Clone, Copy)]
pub struct Searched {
    pub gamma: bool,
    pub degree: bool,
}

/// What the options hold still in a grid search.
pub struct Fixed {
    pub c: Option<f64>,
    pub gamma: bool,
    pub degree: Option<u32>,
}

impl TaskName {
    fn of(task: &Task) -> Self {
        match task {
            Task::Classify { .. } => Self::Classify,
            Task::Regress { .. } => Self::Regress,
            Task::OneClass { .. } => Self::OneClass,
        }
    }
}

fn refuse_if(is_wrong: bool, message: &str) -> Result<()> {
    if is_wrong { Err(message.into()) } else { Ok(()) }
}

impl Settings {
    /// Makes these the settings of a grid search, which standardises each fold for itself.
    pub fn for_search(&mut self, searched: Searched) -> Result<Fixed> {
        let is_one_class = self.task == Some(TaskName::OneClass);
        refuse_if(self.nu.is_some() && !is_one_class, "--nu chooses C, so it leaves no C to search")?;
        self.search = Some(searched);
        Ok(Fixed { c: self.c, gamma: self.gamma.is_some(), degree: self.degree })
    }

    /// The task with its usual parameters, for a table, which has none of its own.
    pub fn plain_task(&self) -> Task {
        match self.task {
            None | Some(TaskName::Classify) => Task::default(),
            Some(TaskName::Regress) => Task::Regress { epsilon: Task::EPSILON },
            Some(TaskName::OneClass) => Task::OneClass { nu: Task::NU },
        }
    }

    /// The problem under these settings, unless it is the scene's own. `data` is its points, perhaps standardised.
    pub fn problem(&self, scene: &Scene, data: Dataset, task: Task) -> Result<Option<Problem>> {
        let own = &scene.problem;
        let mut scale = Scale::of(&data, &task);
        if self.standardise && self.search.is_some() {
            scale = Scale::of(&scale.standardise(&data)?, &task);
        }
        let (kernel, c) = (self.kernel(own.kernel(), &scale)?, self.c.unwrap_or(own.c()));
        if (&data, &task, kernel, c) == (own.dataset(), own.task(), own.kernel(), own.c()) {
            return Ok(None);
        }
        with_progress("Searching for C", |_| Problem::with_task(data, task, kernel, c).map(Some)).map_err(
            |error| match error {
                ProblemError::Weight { class } => format!(
                    "the weight of class {} must be one positive, finite number",
                    scene.names.class_text(class)
                )
                .into(),
                error => error.into(),
            },
        )
    }

    pub fn task(&self, scene: &Scene) -> Result<Task> {
        let own = scene.problem.task();
        let name = self.task.unwrap_or(TaskName::of(own));
        let has_weights = self.balanced || !self.weight.is_empty();
        refuse_if(self.epsilon.is_some() && name != TaskName::Regress, "--epsilon needs --task regress")?;
        refuse_if(
            self.nu.is_some() && name == TaskName::Regress,
            "--nu is not for regression, which takes -c and --epsilon",
        )?;
        refuse_if(has_weights && name != TaskName::Classify, "--weight and --balanced need --task classify")?;
        refuse_if(
            self.c.is_some() && name == TaskName::OneClass,
            "one class has no C: give --nu in place of -c",
        )?;
        refuse_if(self.c.is_some() && self.nu.is_some(), "--nu chooses C, so give either --nu or -c")?;
        refuse_if(
            has_weights && self.nu.is_some(),
            "--nu cannot be used together with --weight or --balanced",
        )?;
        refuse_if(
            self.balanced && !self.weight.is_empty(),
            "--weight and --balanced cannot be used together",
        )?;

        let mut task = if name == TaskName::of(own) { own.clone() } else { self.plain_task() };
        match &mut task {
            Task::Regress { epsilon } => *epsilon = self.epsilon.unwrap_or(*epsilon),
            Task::OneClass { nu } => *nu = self.nu.unwrap_or(*nu),
            Task::Classify { .. } if has_weights || self.nu.is_some() => {
                task = Task::Classify { weights: self.weights(scene)?, balanced: self.balanced, nu: self.nu };
            }
            Task::Classify { nu, .. } => *nu = nu.filter(|_| self.c.is_none()),
        }
        Ok(task)
    }

    fn weights(&self, Scene { problem, names, .. }: &Scene) -> Result<Vec<(i8, f64)>> {
        let training =
            Training { names: names.clone(), classes: problem.classes().to_vec(), ..Training::default() };
        let labelled = self.weight.iter().map(|(class, weight)| {
            let label = training.class_named(class).ok_or_else(|| {
                format!(
                    "--weight: there is no class \"{class}\"; the classes are {}",
                    training.class_list().join(", ")
                )
            })?;
            Ok((label, *weight))
        });
        labelled.collect()
    }

    fn kernel(&self, own: Kernel, scale: &Scale) -> Result<Kernel> {
        let implied = match (self.search, own) {
            (Some(Searched { degree: true, .. }), _) => Some(KernelName::Polynomial),
            (Some(Searched { gamma: true, .. }), Kernel::Linear) => Some(KernelName::Rbf),
            _ => None,
        };
        let mut kernel = match (self.kernel.or(implied), own) {
            (None, _)
            | (Some(KernelName::Polynomial), Kernel::Polynomial { .. })
            | (Some(KernelName::Rbf), Kernel::Rbf { .. }) => own,
            (Some(KernelName::Linear), _) => Kernel::Linear,
            (Some(KernelName::Polynomial), _) => {
                scale.suitable_kernel(Kernel::Polynomial { gamma: 1.0, degree: 3, coef0: 1.0 })
            }
            (Some(KernelName::Rbf), _) => scale.suitable_kernel(Kernel::Rbf { gamma: 1.0 }),
            (Some(KernelName::Paraboloid), _) => Kernel::Map { map: FeatureMap::Paraboloid },
            (Some(KernelName::Saddle), _) => Kernel::Map { map: FeatureMap::Saddle },
            (Some(KernelName::Cone), _) => Kernel::Map { map: FeatureMap::Cone },
        };
        // The scene's γ suited its points before they were standardised.
        if self.standardise {
            kernel = scale.suitable_kernel(kernel);
        }
        let is_searched =
            self.search.is_some_and(|search| search.gamma || matches!(kernel, Kernel::Rbf { .. }));
        let is_chosen_here = kernel != own && !is_searched;
        match &mut kernel {
            Kernel::Polynomial { degree, coef0, .. } => {
                (*degree, *coef0) = (self.degree.unwrap_or(*degree), self.coef0.unwrap_or(*coef0));
            }
            _ => refuse_if(
                self.degree.is_some() || self.coef0.is_some(),
                "--degree and --coef0 need --kernel polynomial",
            )?,
        }
        match (&mut kernel, self.gamma) {
            (Kernel::Polynomial { gamma, .. } | Kernel::Rbf { gamma }, given) => match given {
                Some(Gamma::Value(value)) => *gamma = value,
                Some(Gamma::Scale) => *gamma = scale.pooled_gamma(),
                None if is_chosen_here => {
                    note(format!("gamma is {gamma:?}, to suit these points; --gamma sets another"))
                }
                None => {}
            },
            (_, given) => refuse_if(given.is_some(), "--gamma needs --kernel rbf or --kernel polynomial")?,
        }
        Ok(kernel)
    }
}
