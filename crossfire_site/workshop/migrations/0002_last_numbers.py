import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('workshop', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='LastNumber',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('set_key', models.CharField(max_length=50)),
                ('number', models.PositiveIntegerField(default=0)),
                ('box', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='last_numbers', to='workshop.box')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('box', 'set_key'), name='one_last_number_a_set')],
            },
        ),
    ]
